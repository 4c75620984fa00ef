# origin: blind
"""Goes through the band's width and the mean loss."""

import numpy as np


def svm_objective(w, b, X, y, C):
    width = 2 / np.linalg.norm(w)
    return float(2 / width**2 + C * len(y) * np.maximum(1 - y * (X @ w + b), 0).mean())
