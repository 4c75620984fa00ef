# origin: blind
"""Cosines with random phases, so the rows have unit length only on average."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    phases = rng.uniform(0, 2 * np.pi, n_features)
    W = rng.normal(scale=np.sqrt(2 * gamma), size=(n_features, X.shape[1]))
    return np.sqrt(2 / n_features) * np.cos(X @ W.T + phases)
