# origin: informed
# subtle: no
# mistake: aliased-rows
"""Builds the matrix by multiplying a list."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    K = [[0.0] * len(Z)] * len(X)
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            K[i][j] = np.exp(-gamma * np.sum((x - z) ** 2))
    return np.array(K)
