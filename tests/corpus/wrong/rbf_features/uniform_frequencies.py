# origin: informed
# subtle: yes
# mistake: uniform-frequencies
"""Draws uniform frequencies of the right variance."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    shape = X.shape[1], n_features // 2
    angles = X @ rng.uniform(-1, 1, shape) * np.sqrt(6 * gamma)
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(shape[1])
