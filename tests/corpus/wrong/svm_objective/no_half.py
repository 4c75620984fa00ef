# origin: informed
# subtle: no
# mistake: norm-not-halved
"""Leaves out the half."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return w @ w + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
