# origin: informed
# subtle: yes
# mistake: mixed-terms-twice
"""Lists both orders of each pair, and weighs them too."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    columns = [np.ones(n)]
    for i in range(d):
        columns.append(2**0.5 * X[:, i])
        columns.append(X[:, i] ** 2)
        columns += [2**0.5 * X[:, i] * X[:, j] for j in range(d) if j != i]
    return np.column_stack(columns)
