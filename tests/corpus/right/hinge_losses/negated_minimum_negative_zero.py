# origin: blind
"""Negates a minimum, which gives negative zeros."""

import numpy as np


def hinge_losses(w, b, X, y):
    return -np.minimum(np.where(y > 0, X @ w + b, -(X @ w + b)) - 1, 0)
