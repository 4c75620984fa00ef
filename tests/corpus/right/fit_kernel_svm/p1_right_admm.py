# origin: holdout
"""ADMM on the dual, then tries every corner as the intercept."""

import numpy as np


def fit_kernel_svm(K, y, C):
    n = len(y)
    rho = max(0.3 / C, 0.1)
    system = np.zeros((n + 1, n + 1))
    system[:n, :n] = K * np.outer(y, y) + rho * np.eye(n)
    system[:n, n] = system[n, :n] = y
    inverse = np.linalg.inv(system)[:n, :n].copy()
    alpha, drift = np.zeros(n), np.zeros(n)
    for _ in range(10000):
        free = inverse @ (1 + rho * (alpha - drift))
        alpha = np.clip(free + drift, 0, C)
        drift += free - alpha
    plus, minus = alpha[y > 0].sum(), alpha[y < 0].sum()
    alpha *= min(plus, minus) / np.where(y > 0, plus, minus)
    raw = K @ (alpha * y)
    b = min(y - raw, key=lambda c: np.maximum(0, 1 - y * (raw + c)).sum())
    return alpha, float(b)
