# origin: blind
# subtle: no
# mistake: all-marked
"""Compares the clipped hinge loss, which is never negative, with minus tol."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    return np.maximum(0, 1 - y * (X @ w + b)) >= -tol
