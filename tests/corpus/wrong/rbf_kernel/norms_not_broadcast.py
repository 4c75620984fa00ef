# origin: blind
# subtle: yes
# mistake: norms-on-one-axis
"""Adds both norms along the same axis; right for a single row of X."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    sq = (X**2).sum(axis=1) + (Z**2).sum(axis=1) - 2 * X @ Z.T
    return np.exp(-gamma * sq)
