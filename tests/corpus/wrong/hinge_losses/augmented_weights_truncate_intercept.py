# origin: holdout
# subtle: yes
# mistake: none
"""Inserts the intercept into weights that may be integers."""

import numpy as np


def hinge_losses(w, b, X, y):
    return np.maximum(0, 1 - y * (np.insert(X, 0, 1, axis=1) @ np.insert(w, 0, b)))
