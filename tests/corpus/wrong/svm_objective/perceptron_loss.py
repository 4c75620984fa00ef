# origin: informed
# subtle: no
# mistake: only-errors-pay
"""Starts the loss at the boundary."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    losses = np.maximum(0, -margins)
    return w @ w / 2 + C * np.sum(losses)
