# origin: blind
"""Multiplies one Gaussian per feature in loops; returns nested lists."""

import math


def rbf_kernel(X, Z, gamma):
    kernel = [[1.0] * len(Z) for _ in X]
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            for a, b in zip(x, z):
                kernel[i][j] *= math.exp(-gamma * float(a - b) ** 2)
    return kernel
