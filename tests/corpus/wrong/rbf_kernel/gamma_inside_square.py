# origin: blind
# subtle: yes
# mistake: gamma-squared
"""Squares gamma with the distance; right only when gamma is 1."""

import numpy as np
from scipy.spatial.distance import cdist


def rbf_kernel(X, Z, gamma):
    return np.exp(-((gamma * cdist(X, Z)) ** 2))
