# origin: holdout
"""Two plain loops."""

import numpy as np


def kernel_scores(alpha, y, b, K):
    scores = np.zeros(K.shape[1])
    for j in range(K.shape[1]):
        for i in range(len(alpha)):
            scores[j] += alpha[i] * y[i] * K[i, j]
    return scores + b
