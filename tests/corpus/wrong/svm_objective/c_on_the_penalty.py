# origin: blind
# subtle: yes
# mistake: misplaced-c
"""Multiplies the norm by C instead of the losses; right when C is 1."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return C * 0.5 * np.dot(w, w) + slack.sum()
