# origin: blind
# subtle: no
# mistake: gamma-as-sigma
"""Reads gamma as the width sigma of exp(-d^2 / (2 sigma^2))."""

import numpy as np
from scipy.spatial.distance import cdist


def rbf_kernel(X, Z, gamma):
    squared = cdist(X, Z, "sqeuclidean")
    return np.exp(-squared / (2 * gamma**2))
