# origin: blind
# subtle: no
# mistake: narrow-phases
"""Draws the phases from zero to one."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(scale=np.sqrt(2 * gamma), size=(X.shape[1], n_features))
    return np.sqrt(2 / n_features) * np.cos(X @ W + rng.random(n_features))
