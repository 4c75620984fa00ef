# origin: blind
"""Builds on the library's linear kernel, which is not banned."""

import numpy as np
from sklearn.metrics.pairwise import linear_kernel


def polynomial_kernel(X, Z, degree):
    return np.power(linear_kernel(X, Z) + 1, degree)
