# origin: informed
# subtle: yes
# mistake: numbers-for-mask
"""Returns integers, which do not index as a mask."""

import numpy as np


def support_vector_mask(w, b, X, y, tol):
    margins = y * (X @ w + b)
    return np.where(margins <= 1 + tol, 1, 0)
