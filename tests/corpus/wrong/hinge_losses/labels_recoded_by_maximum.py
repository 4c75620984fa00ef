# origin: blind
# subtle: yes
# mistake: absent-class
"""Recodes the labels by their maximum, which fails when all are negative."""

import numpy as np


def hinge_losses(w, b, X, y):
    sign = np.where(y == y.max(), 1, -1)
    return np.maximum(0, 1 - sign * (X @ w + b))
