# origin: blind
# subtle: yes
# mistake: only-errors-pay
"""Leaves out the correctly classified rows inside the band."""

import numpy as np


def svm_objective(w, b, X, y, C):
    m = y * (X @ w + b)
    return 0.5 * w @ w + C * np.sum(1 - m[m <= 0])
