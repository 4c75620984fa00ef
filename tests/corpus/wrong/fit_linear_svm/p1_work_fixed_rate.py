# origin: holdout
# mistake: not-converged intercept-unsuited
# subtle: yes
"""Takes 1000 steps of 0.001 and returns the last."""

import numpy as np


def fit_linear_svm(X, y, C):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1000):
        inside = y * (X @ w + b) < 1
        w -= 0.001 * (w - C * y[inside] @ X[inside])
        b += 0.001 * C * y[inside].sum()
    return w, b
