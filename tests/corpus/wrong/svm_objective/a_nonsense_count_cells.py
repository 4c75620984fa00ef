# origin: blind
# subtle: no
# mistake: none
"""Counts the non-zero cells of X."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return np.count_nonzero(X)
