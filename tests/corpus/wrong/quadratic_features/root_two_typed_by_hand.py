# origin: blind
# subtle: yes
# mistake: lost-digits
"""Types the square root of two as 1.414."""

import itertools

import numpy as np


def quadratic_features(X):
    cross = [1.414 * X[:, i] * X[:, j] for i, j in itertools.combinations(range(X.shape[1]), 2)]
    return np.column_stack([np.ones(len(X)), 1.414 * X, X**2, *cross])
