# origin: informed
# subtle: no
# mistake: max-for-maximum
"""Calls np.max for np.maximum."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w + b)
    return np.max(1 - margins, 0)
