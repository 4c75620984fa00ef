# origin: blind
# subtle: no
# mistake: norm-term-factor
"""Squares half the norm."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return (0.5 * np.linalg.norm(w)) ** 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
