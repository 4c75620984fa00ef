# origin: blind
# subtle: yes
# mistake: numbers-for-mask
"""Marks the right rows, but with floats 0 and 1, which cannot be used as a mask."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    mask = np.zeros(len(y))
    for i, x in enumerate(X):
        if y[i] * (np.dot(w, x) + b) <= 1 + tol:
            mask[i] = True
    return mask
