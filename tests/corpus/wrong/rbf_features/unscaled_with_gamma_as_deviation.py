# origin: informed
# subtle: no
# mistake: wrong-spread wrong-scale
"""The deviation is gamma, and there is no scale."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    angles = X @ rng.normal(0, gamma, (X.shape[1], n_features // 2))
    return np.hstack([np.cos(angles), np.sin(angles)])
