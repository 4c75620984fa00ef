# origin: blind
"""A tuple of NumPy booleans from the unclipped slack."""

import math

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    return tuple(
        np.greater_equal(1 + tol - label * (math.fsum(x * w) + b), 0)
        for x, label in zip(X, y, strict=True)
    )
