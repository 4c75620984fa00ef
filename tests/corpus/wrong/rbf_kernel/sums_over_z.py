# origin: informed
# subtle: no
# mistake: wrong-axis
"""Sums along axis 1."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=1))
