# origin: blind
# subtle: no
# mistake: depends-on-other-rows
"""Factorises the batch's kernel matrix, so that the rows depend on each other."""

import numpy as np


def quadratic_features(X):
    values, vectors = np.linalg.eigh((X @ X.T + 1.0) ** 2)
    return vectors * np.sqrt(np.clip(values, 0, None))
