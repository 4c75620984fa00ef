# origin: holdout
# subtle: no
# mistake: none
"""Draws one scalar frequency per feature, shared by all columns."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    A = np.outer(X.sum(1), rng.normal(0, np.sqrt(2 * gamma), n_features // 2))
    return np.hstack([np.cos(A), np.sin(A)]) / np.sqrt(n_features / 2)
