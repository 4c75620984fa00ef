# origin: holdout
# subtle: yes
# mistake: some-pairs-missing
"""Crosses only neighbouring columns."""

import numpy as np


def quadratic_features(X):
    return np.c_[np.ones(len(X)), 2**0.5 * X, X**2, 2**0.5 * X[:, 1:] * X[:, :-1]]
