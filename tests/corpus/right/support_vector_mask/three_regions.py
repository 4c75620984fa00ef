# origin: blind
"""Joins the edge, the inside and the wrong side, and prints their sizes."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    m = y * (X @ w + b)
    regions = [np.abs(m - 1) <= tol, (m >= 0) & (m < 1), m < 0]
    print("edge, inside, wrong:", [int(region.sum()) for region in regions])
    return np.any(regions, axis=0) & (m <= 1 + tol)
