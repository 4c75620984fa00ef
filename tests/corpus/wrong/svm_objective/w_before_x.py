# origin: informed
# subtle: no
# mistake: product-order
"""Multiplies in the wrong order."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (w @ X + b)
    return w @ w / 2 + C * np.sum(np.maximum(0, 1 - margins))
