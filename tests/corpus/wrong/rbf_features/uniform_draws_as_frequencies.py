# origin: blind
# subtle: no
# mistake: uniform-frequencies
"""Draws the frequencies with rng.random."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    A = X @ (np.sqrt(2 * gamma) * rng.random((X.shape[1], n_features // 2)))
    return np.hstack([np.cos(A), np.sin(A)]) / np.sqrt(n_features // 2)
