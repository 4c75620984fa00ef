# origin: blind
# subtle: no
# mistake: distance-not-squared
"""Uses the plain distance; right only at distances 0 and 1."""

import numpy as np
from scipy.spatial.distance import cdist


def rbf_kernel(X, Z, gamma):
    return np.exp(-gamma * cdist(X, Z))
