# origin: blind
# subtle: yes
# mistake: wrong-feature-count
"""Gives a cosine and a sine for each of n_features directions: twice the columns."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    angles = X @ rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features))
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(n_features)
