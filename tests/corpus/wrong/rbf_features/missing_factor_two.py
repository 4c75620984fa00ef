# origin: blind
# subtle: no
# mistake: wrong-spread
"""Draws with variance gamma; approaches the kernel for gamma / 2."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(0, np.sqrt(gamma), size=(X.shape[1], n_features))
    phase = rng.uniform(0, 2 * np.pi, n_features)
    return np.sqrt(2 / n_features) * np.cos(X @ W + phase)
