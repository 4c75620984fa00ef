# origin: blind
"""Draws the phases first, uses sines and returns lists."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    phase = rng.uniform(-np.pi, np.pi, n_features)
    W = rng.standard_normal((n_features, X.shape[1])) * (2 * gamma) ** 0.5
    return [(np.sin(W @ x + phase) * (2 / n_features) ** 0.5).tolist() for x in X]
