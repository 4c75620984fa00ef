# origin: blind
"""Adds up the tail from the top with log-gamma terms."""

import math


def safe_threshold(negative_scores, max_fpr, delta):
    s = sorted(negative_scores)
    n, tail, best = len(s), 0.0, float("inf")
    for k in range(n, 0, -1):
        tail += math.exp(
            math.lgamma(n + 1)
            - math.lgamma(k + 1)
            - math.lgamma(n - k + 1)
            + k * math.log1p(-max_fpr)
            + (n - k) * math.log(max_fpr)
        )
        if tail > delta * (1 + 1e-12):
            break
        best = s[k - 1]
    return best
