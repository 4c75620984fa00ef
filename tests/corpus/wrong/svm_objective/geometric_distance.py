# origin: informed
# subtle: no
# mistake: distance-for-score
"""Divides f by the length of w."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b) / np.linalg.norm(w)
    losses = np.maximum(0, 1 - margins)
    return w @ w / 2 + C * np.sum(losses)
