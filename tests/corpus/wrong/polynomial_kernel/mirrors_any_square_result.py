# origin: holdout
# subtle: yes
# mistake: assumes-symmetry
"""Assumes that a square kernel matrix is symmetric."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    K = np.zeros((len(X), len(Z)))
    for i, j in np.ndindex(K.shape):
        K[i, j] = K[j, i] if len(X) == len(Z) and j < i else (X[i] @ Z[j] + 1) ** degree
    return K
