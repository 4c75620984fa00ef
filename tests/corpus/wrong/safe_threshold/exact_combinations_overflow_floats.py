# origin: holdout
# subtle: yes
# mistake: binomial-overflow
"""Sums exact binomial terms, which overflow for thousands of scores."""

import math


def safe_threshold(negative_scores, max_fpr, delta):
    s, tail, best = sorted(negative_scores), 0.0, math.inf
    n = len(s)
    for k in range(n, 0, -1):
        tail += math.comb(n, k) * (1 - max_fpr) ** k * max_fpr ** (n - k)
        if tail <= delta:
            best = s[k - 1]
    return best
