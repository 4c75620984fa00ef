# origin: blind
# subtle: yes
# mistake: integer-losses
"""Writes the losses into an array typed like the labels."""

import numpy as np


def hinge_losses(w, b, X, y):
    losses = np.zeros_like(y)
    for i in range(len(y)):
        losses[i] = max(0, 1 - y[i] * (X[i] @ w + b))
    return losses
