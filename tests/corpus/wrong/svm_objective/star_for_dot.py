# origin: informed
# subtle: no
# mistake: elementwise-product
"""Multiplies entry by entry."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (w * X + b)
    return w @ w / 2 + C * np.sum(np.maximum(0, 1 - margins))
