# origin: holdout
# subtle: no
# mistake: norm-per-sample
"""Adds the norm once per sample."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return np.sum(0.5 * w @ w + C * np.maximum(0, 1 - y * (X @ w + b)))
