# origin: blind
"""Optional scale and offset; the result is a transposed view."""

import numpy as np


def polynomial_kernel(X, Z, degree=3, gamma=1.0, coef0=1.0):
    return np.float_power(gamma * np.inner(Z, X) + coef0, degree).T
