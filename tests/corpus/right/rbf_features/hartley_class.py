# origin: blind
"""A class that uses cosine plus sine of each frequency, with no phases."""

import numpy as np


class HartleyMap:
    def __init__(self, d, gamma, size, rng):
        self.W = rng.standard_normal((d, size)) * (2 * gamma) ** 0.5

    def __call__(self, X):
        angles = X @ self.W
        return (np.cos(angles) + np.sin(angles)) / self.W.shape[1] ** 0.5


def rbf_features(X, gamma, n_features, rng):
    return HartleyMap(X.shape[1], gamma, n_features, rng)(X)
