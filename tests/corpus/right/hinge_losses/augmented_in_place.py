# origin: blind
"""Folds b into the weights, and works in place on its own copy."""

import numpy as np


def hinge_losses(w, b, X, y, margin=1.0):
    rows = np.column_stack([X, np.ones(len(X))])
    rows *= -y[:, None]
    losses = rows @ np.append(w, b) + margin
    return np.clip(losses, 0, None, out=losses)
