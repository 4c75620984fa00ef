# origin: blind
# subtle: yes
# mistake: integer-array
"""Gives the matrix X's dtype; integer input truncates it to 0 and 1."""

import math

import numpy as np


def rbf_kernel(X, Z, gamma):
    K = np.zeros((len(X), len(Z)), dtype=X.dtype)
    for i in range(len(X)):
        for j in range(len(Z)):
            diff = X[i] - Z[j]
            K[i, j] = math.exp(-gamma * diff.dot(diff))
    return K
