# origin: holdout
# mistake: labels-along-columns
# subtle: no
"""Multiplies labels by rows without a new axis."""

import numpy as np


def svm_subgradient(w, b, X, y, C):
    active = y * (X @ w + b) <= 1
    return w - C * np.sum(y[active] * X[active], axis=0), -C * y[active].sum()
