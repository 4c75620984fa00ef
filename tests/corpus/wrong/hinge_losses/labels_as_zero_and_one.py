# origin: informed
# subtle: no
# mistake: labels-recoded
"""Recodes the labels."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = (y + 1) / 2 * (X @ w + b)
    return np.maximum(0, 1 - margins)
