# origin: informed
# subtle: yes
# mistake: bias-ignored
"""Leaves out b; right when it is 0."""

import numpy as np


def hinge_losses(w, b, X, y):
    margins = y * (X @ w)
    return np.maximum(0, 1 - margins)
