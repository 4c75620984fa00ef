# origin: holdout
"""Most-violating pairs, then bisection for the intercept."""

import numpy as np


def fit_kernel_svm(K, y, C):
    alpha, error = np.zeros(len(y)), y.astype(float)
    diagonal = np.diag(K)
    for _ in range(100000):
        up = np.where(y > 0, C - alpha, alpha)
        down = np.where(y > 0, alpha, C - alpha)
        i = np.argmax(np.where(up > 1e-12, error, -np.inf))
        gain = np.where(down > 1e-12, error[i] - error, 0)
        if gain.max() < 1e-3:
            break
        curve = np.maximum(K[i, i] + diagonal - 2 * K[i], 1e-12)
        j = np.argmax(gain)
        step = min(gain[j] / curve[j], up[i], down[j])
        alpha[i] += y[i] * step
        alpha[j] -= y[j] * step
        error -= step * (K[i] - K[j])
    low, high = error.min(), error.max()
    for _ in range(60):
        b = (low + high) / 2
        if y[y * (error - b) > 0].sum() > 0:
            low = b
        else:
            high = b
    return np.clip(alpha, 0, C), b
