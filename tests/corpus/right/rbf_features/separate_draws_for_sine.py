# origin: blind
"""Draws the frequencies of the sines and the cosines apart, which is still unbiased."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W1, W2 = rng.normal(0, np.sqrt(2 * gamma), (2, X.shape[1], n_features // 2))
    return np.c_[np.cos(X @ W1), np.sin(X @ W2)] * np.sqrt(2 / n_features)
