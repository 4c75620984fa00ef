# origin: blind
"""Stratified frequencies, made from uniform draws and the normal quantile function."""

import numpy as np
from scipy.special import ndtri


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    strata = rng.permuted(np.tile(np.arange(half), (X.shape[1], 1)), axis=1)
    W = ndtri(np.clip((strata + rng.random(strata.shape)) / half, 1e-15, 1 - 1e-15))
    angles = np.sqrt(2 * gamma) * X @ W
    return np.c_[np.sin(angles), -np.cos(angles)] / np.sqrt(half)
