# origin: holdout
# mistake: integer-arrays
# subtle: yes
"""Accumulates in K's dtype, which truncates for integers."""

import numpy as np


def kernel_scores(alpha, y, b, K):
    scores = np.zeros_like(K[0])
    for j in range(K.shape[1]):
        for i in range(len(alpha)):
            scores[j] += alpha[i] * y[i] * K[i, j]
    return scores + b
