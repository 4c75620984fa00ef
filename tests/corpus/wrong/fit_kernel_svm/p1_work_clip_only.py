# origin: holdout
# mistake: balance-not-kept
# subtle: no
"""Clipped gradient ascent that ignores the equality."""

import numpy as np


def fit_kernel_svm(K, y, C):
    Q, alpha = K * np.outer(y, y), np.zeros(len(y))
    for _ in range(1000):
        alpha = np.clip(alpha + 0.001 * (1 - Q @ alpha), 0, C)
    return alpha, np.mean(y - K @ (alpha * y))
