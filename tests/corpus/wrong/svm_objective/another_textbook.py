# origin: informed
# subtle: no
# mistake: bias-subtracted mean-loss misplaced-c
"""Has w·x - b, a mean, and C in the place of lambda."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return C * (w @ w) / 2 + np.maximum(0, 1 - y * (X @ w - b)).mean()
