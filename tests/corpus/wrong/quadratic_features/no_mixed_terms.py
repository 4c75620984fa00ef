# origin: informed
# subtle: yes
# mistake: no-mixed-terms
"""Lifts each column on its own; right for one column."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    columns = [np.ones(n)]
    for i in range(d):
        columns.append(2**0.5 * X[:, i])
        columns.append(X[:, i] ** 2)
    return np.column_stack(columns)
