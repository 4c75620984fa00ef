# origin: informed
# subtle: no
# mistake: size-limit
"""Uses only 1000 columns."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X[:, :1000] @ w[:1000] + b)
    return w @ w / 2 + C * np.sum(np.maximum(0, 1 - margins))
