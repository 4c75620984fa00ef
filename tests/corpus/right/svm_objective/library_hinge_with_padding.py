# origin: blind
"""Uses the library's mean hinge loss, allowed here, padded so that both classes appear."""

import numpy as np
from sklearn.metrics import hinge_loss


def svm_objective(w, b, X, y, C):
    labels, f = np.r_[y, -1, 1], np.r_[X @ w + b, -2, 2]
    return w @ w / 2 + C * len(labels) * hinge_loss(labels, f)
