# origin: informed
# subtle: no
# mistake: loss-term-factor
"""Subtracts the losses."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return w @ w / 2 - C * np.maximum(0, 1 - y * (X @ w + b)).sum()
