# origin: blind
"""Returns a tuple of Python booleans."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    return tuple(not float(label * (np.dot(row, w) + b)) > 1 + tol for row, label in zip(X, y))
