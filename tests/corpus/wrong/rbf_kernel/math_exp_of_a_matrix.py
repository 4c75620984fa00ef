# origin: informed
# subtle: no
# mistake: array-as-number
"""Hands the whole matrix to math.exp."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    import math

    return math.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2))
