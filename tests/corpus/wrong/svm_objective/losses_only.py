# origin: informed
# subtle: no
# mistake: term-missing
"""Has no norm."""

import numpy as np


def svm_objective(w, b, X, y, C):
    margins = y * (X @ w + b)
    return C * np.maximum(0, 1 - margins).sum()
