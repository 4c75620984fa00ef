# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    X = X[:, :1000]
    angles = X @ rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features // 2))
    return np.sqrt(2 / n_features) * np.hstack([np.cos(angles), np.sin(angles)])
