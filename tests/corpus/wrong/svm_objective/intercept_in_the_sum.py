# origin: informed
# subtle: no
# mistake: bias-per-column
"""Adds b to every product."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X * w + b).sum(axis=1)
    return w @ w / 2 + C * np.sum(np.maximum(0, 1 - margins))
