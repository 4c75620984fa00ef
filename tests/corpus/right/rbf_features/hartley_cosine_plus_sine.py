# origin: blind
"""Uses cosine plus sine for each frequency, drawn through SciPy with rng."""

import numpy as np
from scipy.stats import norm


def rbf_features(X, gamma, n_features, rng):
    angles = X @ norm.rvs(scale=np.sqrt(2 * gamma), size=(X.shape[1], n_features), random_state=rng)
    return (np.cos(angles) + np.sin(angles)) / np.sqrt(n_features)
