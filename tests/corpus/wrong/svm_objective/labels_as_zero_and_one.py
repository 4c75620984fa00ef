# origin: informed
# subtle: no
# mistake: labels-recoded
"""Recodes the labels."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = (y + 1) / 2 * (X @ w + b)
    return w @ w / 2 + C * np.sum(np.maximum(0, 1 - margins))
