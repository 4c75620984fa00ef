# origin: blind
# subtle: no
# mistake: none
"""sinc for sin in the second half of the columns."""

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    omega = rng.normal(0, np.sqrt(2 * gamma), (X.shape[1], n_features // 2))
    angles = X @ omega
    return np.sqrt(2 / n_features) * np.hstack([np.cos(angles), np.sinc(angles)])
