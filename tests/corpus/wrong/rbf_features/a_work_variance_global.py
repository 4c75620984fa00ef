# origin: blind
# subtle: no
# mistake: global-randomness wrong-spread
"""Two faults: passes the variance as the standard deviation, and draws from the global state."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    omega = np.random.normal(0, 2 * gamma, (X.shape[1], n_features))
    phase = np.random.uniform(0, 2 * np.pi, n_features)
    return np.sqrt(2 / n_features) * np.cos(X @ omega + phase)
