# origin: blind
# subtle: yes
# mistake: assumes-symmetry
"""Fills one triangle and mirrors it, which is right only when Z is X."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    kernel = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(i, len(Z)):
            kernel[i, j] = kernel[j, i] = (np.dot(X[i], Z[j]) + 1.0) ** degree
    return kernel
