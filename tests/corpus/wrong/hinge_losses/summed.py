# origin: informed
# subtle: no
# mistake: losses-reduced
"""Returns the total."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - y * (X @ w + b)).sum()
