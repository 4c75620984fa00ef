# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X[:, :1000] @ w[:1000] + b)
    return np.maximum(0, 1 - margins)
