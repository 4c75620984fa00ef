# origin: holdout
# subtle: yes
# mistake: lost-digits
"""Types the root of two as 1.414."""

import numpy as np


def quadratic_features(X):
    i, j = np.triu_indices(X.shape[1], 1)
    return np.c_[np.ones(len(X)), 1.414 * X, X**2, 1.414 * X[:, i] * X[:, j]]
