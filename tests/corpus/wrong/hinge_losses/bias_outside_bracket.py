# origin: informed
# subtle: yes
# mistake: bias-outside-product
"""Multiplies only w.x by y."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w) + b
    return np.maximum(0, 1 - margins)
