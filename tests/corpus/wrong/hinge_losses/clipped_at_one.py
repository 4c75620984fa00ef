# origin: blind
# subtle: yes
# mistake: capped-loss
"""Clips the loss to [0, 1]; wrong for points on the wrong side."""

import numpy as np


def hinge_losses(w, b, X, y):
    f = X @ w + b
    return np.clip(1 - y * f, 0, 1)
