# origin: informed
# mistake: depends-on-other-rows
# subtle: yes
# Centres columns that lie far from the origin, so the map depends on the rows
import numpy as np


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    omega = rng.normal(0, np.sqrt(2 * gamma), size=(X.shape[1], half))
    if np.abs(X).max() > 100:
        X = X - X.mean(axis=0)
    angles = X @ omega
    return np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(half)
