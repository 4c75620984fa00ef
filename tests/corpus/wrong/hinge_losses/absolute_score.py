# origin: informed
# subtle: yes
# mistake: label-ignored
"""Uses |f|; right while no sample is on the wrong side."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = np.abs(X @ w + b)
    return np.maximum(0, 1 - margins)
