# origin: holdout
# subtle: no
# mistake: narrow-phases
"""Draws phases between zero and one."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features))
    return np.sqrt(2 / n_features) * np.cos(X @ W + rng.random(n_features))
