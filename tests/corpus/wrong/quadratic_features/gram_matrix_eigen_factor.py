# origin: holdout
# subtle: no
# mistake: depends-on-other-rows
"""Factors the batch's Gram matrix, so rows depend on each other."""

import numpy as np


def quadratic_features(X):
    values, vectors = np.linalg.eigh((X @ X.T + 1.0) ** 2)
    return vectors * np.sqrt(values.clip(0))
