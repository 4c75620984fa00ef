# origin: blind
"""Appends a column of ones, and multiplies repeatedly."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    base = np.einsum("ik,jk->ij", np.c_[X, np.ones(len(X))], np.c_[Z, np.ones(len(Z))])
    result = np.ones_like(base)
    for _ in range(degree):
        result *= base
    return result
