# origin: holdout
# subtle: yes
# mistake: depends-on-other-rows
"""Centres each batch, so separate calls disagree."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    A = (X - X.mean(0)) @ rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features // 2))
    return np.c_[np.cos(A), np.sin(A)] * np.sqrt(2 / n_features)
