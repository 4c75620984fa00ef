# origin: blind
# subtle: no
# mistake: wrong-scale
"""Divides by the root of n_features; dot products approach half the kernel."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    angles = X @ rng.standard_normal((X.shape[1], half)) * (2 * gamma) ** 0.5
    return np.hstack([np.cos(angles), np.sin(angles)]) / n_features**0.5
