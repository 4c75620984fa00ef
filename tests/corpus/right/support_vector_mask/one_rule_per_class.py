# origin: blind
"""Applies a separate inequality to each class."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    f = (X * w).sum(axis=1) + b
    return list(np.where(y == 1, f <= 1 + tol, f >= -1 - tol))
