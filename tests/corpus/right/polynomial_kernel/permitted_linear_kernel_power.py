# origin: holdout
"""Raises the permitted linear kernel to a power."""

import numpy as np
from sklearn.metrics.pairwise import linear_kernel


def polynomial_kernel(X, Z, degree):
    return np.float_power(linear_kernel(X, Z) + 1, degree)
