# origin: informed
# subtle: no
# mistake: squared-hinge
"""Squares the losses."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w + b)
    return np.maximum(0, 1 - margins) ** 2
