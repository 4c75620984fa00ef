# origin: blind
# subtle: no
# mistake: squared-hinge
"""Squares the losses; right only when each is 0 or 1."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return 0.5 * np.dot(w, w) + C * np.sum(slack**2)
