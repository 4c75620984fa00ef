# origin: blind
# subtle: no
# mistake: none
"""Returns the means of the feature columns."""


def cross_val_scores(model, X, y, splits):
    return X.mean(axis=0)
