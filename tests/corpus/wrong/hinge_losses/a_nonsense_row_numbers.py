# origin: blind
# subtle: no
# mistake: none
"""Returns the row numbers."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.arange(len(X))
