# origin: holdout
# subtle: yes
# mistake: uniform-frequencies
"""Draws uniform frequencies with the right variance."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    A = X @ rng.uniform(-1, 1, (X.shape[1], n_features // 2)) * np.sqrt(6 * gamma)
    return np.c_[np.cos(A), np.sin(A)] * np.sqrt(2 / n_features)
