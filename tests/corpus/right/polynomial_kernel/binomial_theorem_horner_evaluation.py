# origin: holdout
"""Evaluates the binomial expansion with polyval."""

import math

import numpy as np


def polynomial_kernel(X, Z, degree):
    return np.polyval([float(math.comb(degree, k)) for k in range(degree + 1)], np.inner(X, Z))
