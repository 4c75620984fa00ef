# origin: blind
# subtle: yes
# mistake: global-randomness
"""Draws the phase from the global generator; one seed gives different maps."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(0, np.sqrt(2 * gamma), size=(X.shape[1], n_features))
    phase = np.random.uniform(0, 2 * np.pi, n_features)
    return np.sqrt(2 / n_features) * np.cos(X @ W + phase)
