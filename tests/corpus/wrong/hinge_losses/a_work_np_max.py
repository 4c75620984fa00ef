# origin: blind
# subtle: no
# mistake: max-for-maximum
"""Calls np.max for np.maximum, so the losses are read as an axis and it raises."""

import numpy as np


def hinge_losses(w, b, X, y):
    scores = X.dot(w) + b
    return np.max(0, 1 - y * scores)
