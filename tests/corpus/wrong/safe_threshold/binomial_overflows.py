# origin: blind
# subtle: yes
# mistake: binomial-overflow
"""Sums exact binomial coefficients times floats; overflows for n above about 1030."""

import math

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        risk = sum(
            math.comb(n, j) * (1 - max_fpr) ** j * max_fpr ** (n - j) for j in range(k, n + 1)
        )
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
