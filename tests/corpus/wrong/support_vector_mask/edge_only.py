# origin: blind
# subtle: no
# mistake: edge-only
"""Keeps only points on the edge; misses those inside or on the wrong side."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return np.abs(margins - 1) <= tol
