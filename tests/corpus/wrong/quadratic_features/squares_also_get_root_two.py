# origin: blind
# subtle: no
# mistake: root-two-on-squares
"""Weights the squares like the cross terms."""

import numpy as np


def quadratic_features(X):
    cols = [np.ones(len(X))]
    for i in range(X.shape[1]):
        cols.append(np.sqrt(2) * X[:, i])
        for j in range(i, X.shape[1]):
            cols.append(np.sqrt(2) * X[:, i] * X[:, j])
    return np.array(cols).T
