# origin: blind
"""Adds up the binomial tail from the top rank down, with log-gamma terms."""

import math


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = sorted(negative_scores)
    n = len(ordered)
    best, tail = math.inf, 0.0
    for k in range(n, 0, -1):
        log_ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
        tail += math.exp(log_ways + k * math.log1p(-max_fpr) + (n - k) * math.log(max_fpr))
        if tail > delta * (1 + 1e-13):
            break
        best = ordered[k - 1]
    return best
