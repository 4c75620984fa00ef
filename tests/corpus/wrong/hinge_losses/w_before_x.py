# origin: informed
# subtle: no
# mistake: product-order
"""Multiplies in the wrong order."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (w @ X + b)
    return np.maximum(0, 1 - margins)
