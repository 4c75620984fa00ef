# origin: holdout
# mistake: none
# subtle: no
"""Returns zeros."""

import numpy as np


def svm_subgradient(w, b, X, y, C):
    return np.zeros(len(w)), 0.0
