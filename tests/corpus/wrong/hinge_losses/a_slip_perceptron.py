# origin: blind
# subtle: no
# mistake: only-errors-pay
"""0 for 1: gives the perceptron loss."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w + b)
    return np.maximum(0, 0 - margins)
