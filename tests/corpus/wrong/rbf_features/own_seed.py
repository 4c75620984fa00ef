# origin: blind
# subtle: yes
# mistake: fixed-seed
"""Ignores rng for a fixed seed; all seeds give the same map."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    angles = X @ np.random.default_rng(0).standard_normal((X.shape[1], half)) * (2 * gamma) ** 0.5
    return np.hstack([np.cos(angles), np.sin(angles)]) / half**0.5
