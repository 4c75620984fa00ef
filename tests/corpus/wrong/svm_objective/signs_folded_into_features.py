# origin: holdout
# subtle: yes
# mistake: changed-input float-into-integers
"""Multiplies the labels into X in place."""

import numpy as np


def svm_objective(w, b, X, y, C):
    X *= y[:, None]
    return 0.5 * w @ w + C * np.maximum(0, 1 - X @ w - y * b).sum()
