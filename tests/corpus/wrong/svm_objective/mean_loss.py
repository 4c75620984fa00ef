# origin: blind
# subtle: no
# mistake: mean-loss
"""Averages the losses; wrong with several samples and any loss."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return 0.5 * np.dot(w, w) + C * slack.mean()
