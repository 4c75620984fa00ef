# origin: blind
# subtle: no
# mistake: elementwise-product
"""* for @: multiplies elementwise, which raises or gives a matrix."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X * w + b)
    return np.maximum(0, 1 - margins)
