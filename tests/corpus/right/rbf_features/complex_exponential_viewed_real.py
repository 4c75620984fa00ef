# origin: blind
"""Views complex exponentials as interleaved real pairs."""

import math

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    d = X.shape[1]
    W = rng.multivariate_normal(np.zeros(d), 2 * gamma * np.eye(d), n_features // 2)
    return np.exp(1j * (X @ W.T)).view(np.float64) / math.sqrt(n_features / 2)
