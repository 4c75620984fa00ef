# origin: holdout
# subtle: no
# mistake: wrong-expansion
"""Drops the two in the expanded square."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * ((X**2).sum(1)[:, None] + (Z**2).sum(1) - X @ Z.T))
