# origin: blind
# subtle: yes
# mistake: depends-on-other-rows
"""Factorises the batch's kernel matrix; rows from different calls do not match."""

import numpy as np


def quadratic_features(X):
    values, vectors = np.linalg.eigh((X @ X.T + 1.0) ** 2)
    return vectors * np.sqrt(np.clip(values, 0, None))
