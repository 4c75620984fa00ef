# origin: blind
# subtle: no
# mistake: objective-rescaled
"""Uses the lambda form with lambda = 1 / (n C): the objective divided by n C."""

import numpy as np


def svm_objective(w, b, X, y, C):
    strength = 1 / (len(y) * C)
    losses = np.maximum(0, 1 - y * (X @ w + b))
    return strength / 2 * np.dot(w, w) + losses.mean()
