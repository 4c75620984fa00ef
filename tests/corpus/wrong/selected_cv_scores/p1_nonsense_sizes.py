# origin: holdout
# mistake: none
# subtle: no
"""Returns the sizes of the folds."""


def selected_cv_scores(selector, model, X, y, splits):
    return [len(test) for _, test in splits]
