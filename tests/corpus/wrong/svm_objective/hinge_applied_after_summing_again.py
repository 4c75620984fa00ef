# origin: holdout
# subtle: no
# mistake: hinge-after-sum
"""Clips the sum instead of each loss."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return 0.5 * np.dot(w, w) + C * max(0, np.sum(1 - y * (X @ w + b)))
