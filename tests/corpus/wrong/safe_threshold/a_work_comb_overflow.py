# origin: blind
# subtle: yes
# mistake: binomial-overflow
"""Multiplies exact binomial coefficients by floats, which overflows for n in the thousands."""

import math


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = sorted(negative_scores)
    n = len(ordered)
    best, tail = math.inf, 0.0
    for k in range(n, 0, -1):
        tail += math.comb(n, k) * (1 - max_fpr) ** k * max_fpr ** (n - k)
        if tail <= delta:
            best = ordered[k - 1]
    return best
