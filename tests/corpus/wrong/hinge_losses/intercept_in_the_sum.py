# origin: informed
# subtle: no
# mistake: bias-per-column
"""Adds b to every product."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X * w + b).sum(axis=1)
    return np.maximum(0, 1 - margins)
