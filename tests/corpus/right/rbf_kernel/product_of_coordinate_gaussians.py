# origin: holdout
"""Multiplies one Gaussian per column."""

import math

import numpy as np


def rbf_kernel(X, Z, gamma):
    return math.prod(np.exp(-gamma * np.subtract.outer(a, b) ** 2) for a, b in zip(X.T, Z.T))
