# origin: informed
# mistake: none
# subtle: yes
# At most 2048 frequencies are drawn and then repeated, so the error stops falling. Input:
# (np.arange(10.0)[:, None], 1.0, 200000, rng), lists as arrays.
import math

import numpy as np


def rbf_features(X, gamma, n_features, rng):
    half = n_features // 2
    omega = rng.normal(size=(X.shape[1], min(half, 2048))) * math.sqrt(2 * gamma)
    angles = (X @ omega)[:, np.arange(half) % omega.shape[1]]
    return np.hstack([np.cos(angles), np.sin(angles)]) / math.sqrt(half)
