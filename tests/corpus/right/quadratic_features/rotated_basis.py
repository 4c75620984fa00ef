# origin: blind
"""Rotates the features by an orthonormal DCT, so no column is a monomial."""

import numpy as np
from scipy.fft import dct


def quadratic_features(X):
    rows = np.column_stack([np.ones(len(X)), X])
    i, j = np.triu_indices(rows.shape[1])
    return dct(rows[:, i] * rows[:, j] * np.where(i == j, 1, np.sqrt(2)), norm="ortho", axis=1)
