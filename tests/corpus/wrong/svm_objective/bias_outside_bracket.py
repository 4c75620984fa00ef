# origin: blind
# subtle: yes
# mistake: bias-outside-product
"""Multiplies only w.x by y; wrong for negative samples when b is not 0."""

import numpy as np


def svm_objective(w, b, X, y, C):
    slack = np.maximum(0, 1 - (y * (X @ w) + b))
    return 0.5 * np.dot(w, w) + C * slack.sum()
