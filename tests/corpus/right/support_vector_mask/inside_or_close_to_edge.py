# origin: blind
"""Combines the inside of the band with an absolute closeness test."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    m = y * (X @ w + b)
    return (m < 1) | np.isclose(m, 1, rtol=0, atol=tol)
