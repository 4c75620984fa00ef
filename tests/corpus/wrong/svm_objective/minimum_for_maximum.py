# origin: informed
# subtle: no
# mistake: hinge-reversed
"""Cuts the shortfall off from above."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    return w @ w / 2 + C * np.sum(np.minimum(0, 1 - margins))
