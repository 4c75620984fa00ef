# origin: blind
"""Views complex exponentials as interleaved cosines and sines."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    d, half = X.shape[1], n_features // 2
    W = rng.multivariate_normal(np.zeros(d), 2 * gamma * np.eye(d), size=half)
    return np.ascontiguousarray(np.exp(1j * (X @ W.T))).view(np.float64) / np.sqrt(half)
