# origin: informed
# subtle: no
# mistake: column-times-row
"""Makes w a column."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w.reshape(-1, 1) + b)
    return np.maximum(0, 1 - margins)
