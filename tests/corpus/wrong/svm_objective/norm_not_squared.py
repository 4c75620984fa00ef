# origin: blind
# subtle: no
# mistake: norm-not-squared
"""Does not square the norm; right only for a unit vector."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return 0.5 * np.linalg.norm(w) + C * slack.sum()
