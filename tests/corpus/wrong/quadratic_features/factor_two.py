# origin: informed
# subtle: no
# mistake: two-for-root-two
"""Copies the factor 2 from the expansion."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    columns = [np.ones(n)]
    for i in range(d):
        columns.append(2 * X[:, i])
        columns.append(X[:, i] ** 2)
        columns += [2 * X[:, i] * X[:, j] for j in range(i + 1, d)]
    return np.column_stack(columns)
