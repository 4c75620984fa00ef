# origin: informed
# subtle: yes
# mistake: float-into-integers
"""Adds b with +=; raises on integer X and w."""

import numpy as np


def svm_objective(w, b, X, y, C):
    f = X @ w
    f += b
    margins = y * f
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
