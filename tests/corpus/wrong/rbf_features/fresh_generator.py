# origin: informed
# subtle: yes
# mistake: unseeded-generator
"""Draws from an unseeded generator."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    shape = X.shape[1], n_features // 2
    angles = X @ np.random.default_rng().normal(0, np.sqrt(2 * gamma), shape)
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(shape[1])
