# origin: holdout
# subtle: no
# mistake: negative-base-lost
"""Believes that kernel values cannot be negative."""

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.maximum(X @ Z.T + 1, 0) ** degree
