# origin: blind
"""SciPy's distances, which are allowed."""

import numpy as np
from scipy.spatial.distance import cdist


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * cdist(X, Z, "sqeuclidean"))
