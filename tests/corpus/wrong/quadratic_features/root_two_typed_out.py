# origin: blind
# subtle: yes
# mistake: lost-digits
"""Types the root of 2 as 1.414; the dot products are off in the fourth digit."""

import numpy as np


def quadratic_features(X):
    n, d = X.shape
    cols = [np.ones(n)]
    for i in range(d):
        cols.append(1.414 * X[:, i])
        cols.append(X[:, i] ** 2)
        for j in range(i + 1, d):
            cols.append(1.414 * X[:, i] * X[:, j])
    return np.column_stack(cols)
