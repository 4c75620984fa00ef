# origin: blind
# subtle: yes
# mistake: wrong-feature-count
"""Draws n_features frequencies; the kernel is right but there are twice as
many columns."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    angles = X @ rng.standard_normal((X.shape[1], n_features)) * (2 * gamma) ** 0.5
    return np.hstack([np.cos(angles), np.sin(angles)]) / n_features**0.5
