# origin: blind
"""Computes the mean-loss form and rescales it."""

import numpy as np


def svm_objective(w, b, X, y, C):
    strength = 1 / (C * len(y))
    return (
        C
        * len(y)
        * (np.mean(np.clip(1 - y * (X @ w + b), 0, None)) + strength / 2 * np.linalg.norm(w) ** 2)
    )
