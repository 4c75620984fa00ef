# origin: informed
# subtle: no
# mistake: errors-counted
"""Uses the 0-1 loss."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w + b)
    return np.where(margins < 0, 1.0, 0.0)
