# origin: holdout
# subtle: no
# mistake: mixed-terms-twice
"""Weights both orders of every cross term."""

import numpy as np


def quadratic_features(X):
    d = X.shape[1]
    cross = [X[:, i] * X[:, j] * (1 if i == j else 2**0.5) for i in range(d) for j in range(d)]
    return np.column_stack([np.ones(len(X)), 2**0.5 * X, *cross])
