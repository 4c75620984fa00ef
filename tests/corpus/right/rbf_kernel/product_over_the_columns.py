# origin: blind
"""Multiplies one-dimensional kernels and returns a list of rows."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return [np.prod(np.exp(-gamma * (Z - x) ** 2), axis=1) for x in X]
