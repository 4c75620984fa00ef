# origin: informed
# subtle: no
# mistake: squared-twice
"""Squares the squared distance."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2) ** 2)
