# origin: informed
# subtle: no
# mistake: distance-for-score
"""Divides f by the length of w."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b) / np.linalg.norm(w)
    return margins <= 1 + tol
