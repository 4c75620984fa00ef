# origin: informed
# subtle: no
# mistake: no-waves
"""Takes no cosines."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    return X @ rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features)) / np.sqrt(n_features)
