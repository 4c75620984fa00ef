# origin: blind
# subtle: no
# mistake: none
"""The directions have mean 1 instead of 0."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    omega = rng.normal(1, np.sqrt(2 * gamma), (X.shape[1], n_features // 2))
    angles = X @ omega
    return np.sqrt(2 / n_features) * np.hstack([np.cos(angles), np.sin(angles)])
