# origin: blind
# subtle: no
# mistake: bias-outside-product
"""Does not multiply the intercept by the label."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - (y * (X @ w) + b))
