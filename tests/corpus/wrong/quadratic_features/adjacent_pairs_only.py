# origin: blind
# subtle: yes
# mistake: some-pairs-missing
"""Crosses only neighbouring columns; wrong from three columns on."""

import math

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    cols = [np.ones(n)]
    for i in range(d):
        cols.append(math.sqrt(2) * X[:, i])
        cols.append(X[:, i] ** 2)
        if i + 1 < d:
            cols.append(math.sqrt(2) * X[:, i] * X[:, i + 1])
    return np.column_stack(cols)
