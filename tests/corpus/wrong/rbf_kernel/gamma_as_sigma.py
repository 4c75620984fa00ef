# origin: blind
# subtle: no
# mistake: gamma-as-sigma
"""Treats gamma as the Gaussian's width; wrong for almost any gamma."""

import numpy as np
from scipy.spatial.distance import cdist


def rbf_kernel(X, Z, gamma):
    return np.exp(-cdist(X, Z, "sqeuclidean") / (2 * gamma**2))
