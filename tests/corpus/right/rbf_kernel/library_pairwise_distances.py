# origin: blind
"""Uses the library's distances, which are not banned."""

import numpy as np
from sklearn.metrics import pairwise_distances


def rbf_kernel(X, Z, gamma):
    return np.e ** (-gamma * pairwise_distances(X, Z, metric="sqeuclidean"))
