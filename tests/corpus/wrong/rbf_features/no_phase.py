# origin: blind
# subtle: yes
# mistake: cosines-only
"""Leaves out the phase; adds k(x, -z), which shows near the origin."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    W = rng.normal(0, np.sqrt(2 * gamma), size=(X.shape[1], n_features))
    return np.sqrt(2 / n_features) * np.cos(X @ W)
