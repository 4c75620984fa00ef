# origin: informed
# subtle: no
# mistake: max-for-maximum
"""Calls np.max for np.maximum."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    losses = np.max(1 - margins, 0)
    return w @ w / 2 + C * np.sum(losses)
