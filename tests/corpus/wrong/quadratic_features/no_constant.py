# origin: blind
# subtle: no
# mistake: no-constant
"""Leaves out the constant feature; every dot product is 1 too low."""

import math

import numpy as np


def quadratic_features(X):
    d = X.shape[1]
    cols = []
    for i in range(d):
        cols.append(math.sqrt(2) * X[:, i])
        cols.append(X[:, i] ** 2)
        for j in range(i + 1, d):
            cols.append(math.sqrt(2) * X[:, i] * X[:, j])
    return np.column_stack(cols)
