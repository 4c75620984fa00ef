# origin: blind
# subtle: yes
# mistake: label-ignored
"""Tests the distance from the boundary; misses points far on the wrong side."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = np.abs(X @ w + b)
    return margins <= 1 + tol
