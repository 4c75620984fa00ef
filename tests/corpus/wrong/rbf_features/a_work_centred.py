# origin: blind
# subtle: yes
# mistake: depends-on-other-rows
"""Centres the rows first, so the map depends on which rows are in the call."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    omega = rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features // 2))
    angles = (X - X.mean(axis=0)) @ omega
    return np.sqrt(2 / n_features) * np.hstack([np.cos(angles), np.sin(angles)])
