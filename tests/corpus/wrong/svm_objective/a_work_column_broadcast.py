# origin: blind
# subtle: no
# mistake: column-times-row
"""Multiplies a column of scores by flat labels, and so sums an n x n table of losses."""

import numpy as np


def svm_objective(w, b, X, y, C):
    scores = X @ w.reshape(-1, 1) + b
    return 0.5 * np.sum(w**2) + C * np.sum(np.maximum(0, 1 - y * scores))
