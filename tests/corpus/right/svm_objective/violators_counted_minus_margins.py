# origin: holdout
"""Counts violators and subtracts their margins."""

import numpy as np


def svm_objective(w, b, X, y, C):
    m = y * (X @ w + b)
    return C * (np.count_nonzero(m < 1) - m[m < 1].sum()) + np.vdot(w, w) / 2
