# origin: blind
# subtle: no
# mistake: capped-loss
"""Caps the losses at one."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.clip(1 - y * (X.dot(w) + b), 0, 1)
