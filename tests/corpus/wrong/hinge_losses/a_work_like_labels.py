# origin: blind
# subtle: yes
# mistake: integer-losses
"""Stores the losses in an array of the labels' type, which truncates them for integer labels."""

import numpy as np


def hinge_losses(w, b, X, y):
    losses = np.zeros_like(y)
    for i, x in enumerate(X):
        losses[i] = max(0, 1 - y[i] * (np.dot(w, x) + b))
    return losses
