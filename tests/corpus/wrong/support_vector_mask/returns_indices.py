# origin: blind
# subtle: no
# mistake: indices-for-mask
"""Returns indices instead of one boolean per sample."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return np.flatnonzero(margins <= 1 + tol)
