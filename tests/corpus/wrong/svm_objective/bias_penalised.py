# origin: blind
# subtle: yes
# mistake: bias-in-norm
"""Includes b in the norm; right only when b is 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return 0.5 * (np.dot(w, w) + b**2) + C * slack.sum()
