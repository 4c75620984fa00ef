# origin: informed
# subtle: no
# mistake: columns-compared
"""Compares columns."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X.T[:, None] - Z.T) ** 2).sum(axis=2))
