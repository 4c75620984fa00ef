# origin: blind
"""Tests each row in a loop and returns a list of bools."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    mask = []
    for i in range(len(y)):
        margin = y[i] * (np.dot(X[i], w) + b)
        if margin > 1 + tol:
            mask.append(False)
        else:
            mask.append(True)
    return mask
