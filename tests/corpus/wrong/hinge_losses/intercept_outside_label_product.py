# origin: holdout
# subtle: no
# mistake: bias-outside-product
"""Leaves the intercept out of the product with y."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - (y * (X @ w) + b))
