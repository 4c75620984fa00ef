# origin: blind
# subtle: yes
# mistake: normal-approximation
"""Approximates the binomial by a normal; the rank can be off for small n or max_fpr."""

import math

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        z = (k - 0.5 - n * (1 - max_fpr)) / math.sqrt(n * max_fpr * (1 - max_fpr))
        risk = 0.5 * math.erfc(z / math.sqrt(2))
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
