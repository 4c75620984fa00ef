# origin: informed
# subtle: no
# mistake: margin-sign
"""Negates y.f(x)."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = -y * (X @ w + b)
    return np.maximum(0, 1 - margins)
