# origin: holdout
"""Solves the dual by pairs, then recovers w."""

import numpy as np


def fit_linear_svm(X, y, C):
    K = X @ X.T
    alpha, error = np.zeros(len(y)), y.astype(float)
    diagonal = np.diag(K)
    for _ in range(100000):
        up = np.where(y > 0, C - alpha, alpha)
        down = np.where(y > 0, alpha, C - alpha)
        i = np.argmax(np.where(up > 1e-12, error, -np.inf))
        gain = np.where(down > 1e-12, error[i] - error, 0)
        if gain.max() < 1e-6:
            break
        curve = np.maximum(K[i, i] + diagonal - 2 * K[i], 1e-12)
        j = np.argmax(gain / np.sqrt(curve))
        step = min(gain[j] / curve[j], up[i], down[j])
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
        error -= step * (K[i] - K[j])
    corners = y - K @ (alpha * y)
    b = np.sort(corners)[np.sum(y > 0) - 1 :][:2].mean()
    return (alpha * y) @ X, b
