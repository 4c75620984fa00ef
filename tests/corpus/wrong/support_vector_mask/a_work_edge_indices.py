# origin: blind
# subtle: no
# mistake: edge-only indices-for-mask
"""Two faults: keeps only samples on the edge, and returns their indices instead of a mask."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X.dot(w) + b)
    return np.where(np.abs(margins - 1) <= tol)[0]
