# origin: blind
# subtle: no
# mistake: none
"""Stacks the two sets of samples."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.vstack([X, Z])
