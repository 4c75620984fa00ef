# origin: holdout
"""Adds cosine and sine of each frequency in one column."""

import numpy as np
from scipy import stats


def rbf_features(X, gamma, n_features, rng):
    A = X @ stats.norm.rvs(
        scale=(2 * gamma) ** 0.5, size=(X.shape[1], n_features), random_state=rng
    )
    return (np.cos(A) + np.sin(A)) / n_features**0.5
