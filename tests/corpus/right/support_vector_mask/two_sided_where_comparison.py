# origin: holdout
"""Compares each class with its own edge."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    f = np.inner(X, w) + b
    return np.where(y > 0, f <= 1 + tol, f >= -1 - tol)
