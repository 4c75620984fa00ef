# origin: blind
# subtle: no
# mistake: no-root-two
"""Lists the monomials without their weights; wrong on almost any input."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    cols = [np.ones(n)]
    for i in range(d):
        cols.append(X[:, i])
        cols.append(X[:, i] ** 2)
        for j in range(i + 1, d):
            cols.append(X[:, i] * X[:, j])
    return np.column_stack(cols)
