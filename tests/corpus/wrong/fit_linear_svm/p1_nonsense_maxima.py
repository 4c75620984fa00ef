# origin: holdout
# mistake: none
# subtle: no
"""Returns the column maxima and C."""


def fit_linear_svm(X, y, C):
    return X.max(axis=0), C
