# origin: informed
# subtle: no
# mistake: errors-counted
"""Uses the 0-1 loss."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    return w @ w / 2 + C * np.sum(np.where(margins < 0, 1.0, 0.0))
