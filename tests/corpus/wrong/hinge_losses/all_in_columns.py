# origin: informed
# subtle: no
# mistake: column-for-flat
"""Works in columns."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - y[:, None] * (X @ w[:, None] + b))
