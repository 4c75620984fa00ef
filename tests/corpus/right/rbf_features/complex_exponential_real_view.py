# origin: holdout
"""Interleaves the parts of a complex exponential."""

import math

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.multivariate_normal(
        np.zeros(X.shape[1]), 2 * gamma * np.eye(X.shape[1]), n_features // 2
    )
    return np.ascontiguousarray(np.exp(1j * (X @ W.T))).view(float) / math.sqrt(n_features / 2)
