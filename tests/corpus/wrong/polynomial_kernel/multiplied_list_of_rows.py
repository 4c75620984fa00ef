# origin: informed
# subtle: no
# mistake: aliased-rows
"""Builds the matrix by multiplying a list."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    K = [[0.0] * len(Z)] * len(X)
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            K[i][j] = (x @ z + 1.0) ** degree
    return np.array(K)
