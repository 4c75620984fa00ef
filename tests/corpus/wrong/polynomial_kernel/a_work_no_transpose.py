# origin: blind
# subtle: no
# mistake: z-not-transposed
"""Forgets to transpose Z, which raises unless Z is square."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.power(np.dot(X, Z) + 1, degree)
