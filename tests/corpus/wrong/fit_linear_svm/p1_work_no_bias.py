# origin: holdout
# mistake: no-intercept
# subtle: yes
"""Never moves the intercept."""

import numpy as np


def fit_linear_svm(X, y, C):
    w, b = np.zeros(X.shape[1]), 0.0
    best, answer = np.inf, (w, b)
    for rate in np.geomspace(1, 1e-4, 10000):
        slack = 1 - y * (X @ w + b)
        value = w @ w / 2 + C * np.maximum(slack, 0).sum()
        if value < best:
            best, answer = value, (w, b)
        pull = C * y * (slack > 0)
        grad_w, grad_b = w - pull @ X, 0.0
        length = np.sqrt(grad_w @ grad_w + grad_b**2) + 1e-12
        w, b = w - rate * grad_w / length, b - rate * grad_b / length
    return answer
