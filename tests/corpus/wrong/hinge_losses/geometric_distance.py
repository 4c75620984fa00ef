# origin: blind
# subtle: no
# mistake: distance-for-score
"""Divides f by the norm of w; right only for a unit vector."""

import numpy as np


def hinge_losses(w, b, X, y):
    f = (X @ w + b) / np.linalg.norm(w)
    return np.maximum(0, 1 - y * f)
