# origin: informed
# subtle: no
# mistake: hinge-reversed
"""Cuts the shortfall off from above."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w + b)
    return np.minimum(0, 1 - margins)
