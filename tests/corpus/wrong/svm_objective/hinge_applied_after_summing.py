# origin: blind
# subtle: yes
# mistake: hinge-after-sum
"""Applies the hinge to the total shortfall."""

import numpy as np


def svm_objective(w, b, X, y, C):
    return 0.5 * np.dot(w, w) + C * max(0, np.sum(1 - y * (X @ w + b)))
