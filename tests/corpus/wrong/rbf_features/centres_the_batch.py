# origin: blind
# subtle: yes
# mistake: depends-on-other-rows
"""Centres X first; dot products within a call are right, but the map depends
on the rows."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    X = X - X.mean(axis=0)
    W = rng.normal(0, np.sqrt(2 * gamma), size=(X.shape[1], n_features))
    phase = rng.uniform(0, 2 * np.pi, n_features)
    return np.sqrt(2 / n_features) * np.cos(X @ W + phase)
