# origin: blind
# subtle: yes
# mistake: wrong-spread
"""Passes the variance as the scale; right only when gamma is 0.5."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(0, 2 * gamma, size=(X.shape[1], n_features))
    phase = rng.uniform(0, 2 * np.pi, n_features)
    return np.sqrt(2 / n_features) * np.cos(X @ W + phase)
