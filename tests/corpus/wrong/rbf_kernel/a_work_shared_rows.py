# origin: blind
# subtle: no
# mistake: aliased-rows
"""Builds the table from one repeated list, so all rows are the same object."""

import math


def rbf_kernel(X, Z, gamma):
    kernel = [[1.0] * len(Z)] * len(X)
    for i, x in enumerate(X):
        for j, z in enumerate(Z):
            for a, b in zip(x, z):
                kernel[i][j] *= math.exp(-gamma * float(a - b) ** 2)
    return kernel
