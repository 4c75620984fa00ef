# origin: informed
# subtle: no
# mistake: product-shapes
"""Draws a row for each frequency, and multiplies as if it were a column."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    angles = X @ rng.normal(0, np.sqrt(2 * gamma), (n_features // 2, X.shape[1]))
    return np.sqrt(2 / n_features) * np.hstack([np.cos(angles), np.sin(angles)])
