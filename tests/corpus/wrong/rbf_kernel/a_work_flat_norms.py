# origin: blind
# subtle: no
# mistake: norms-on-one-axis
"""Adds the two vectors of squared norms without a new axis, so it raises or is wrong."""

import numpy as np


def rbf_kernel(X, Z, gamma):
    squared = np.sum(X**2, axis=1) + np.sum(Z**2, axis=1) - 2 * X @ Z.T
    return np.exp(-gamma * squared)
