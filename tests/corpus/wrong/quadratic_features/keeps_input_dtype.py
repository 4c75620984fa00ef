# origin: blind
# subtle: yes
# mistake: integer-array
"""Casts the result to X's dtype; integer input truncates the weights."""

import math

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    cols = [np.ones(n)]
    for i in range(d):
        cols.append(math.sqrt(2) * X[:, i])
        cols.append(X[:, i] ** 2)
        for j in range(i + 1, d):
            cols.append(math.sqrt(2) * X[:, i] * X[:, j])
    return np.column_stack(cols).astype(X.dtype)
