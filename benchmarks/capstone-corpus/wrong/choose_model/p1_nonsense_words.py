# origin: holdout
# mistake: none
# subtle: no
"""Returns a name and a count."""


def choose_model(X, y, groups):
    return "svm", len(groups)
