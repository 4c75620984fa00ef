# origin: blind
"""Exact big-integer arithmetic, from the top rank down."""

import math


def safe_threshold(negative_scores, max_fpr, delta):
    ranked = sorted(negative_scores.tolist())
    n = len(ranked)
    miss, whole = float(max_fpr).as_integer_ratio()
    top, bottom = float(delta).as_integer_ratio()
    limit = top * whole**n // bottom
    term, tail, answer = (whole - miss) ** n, 0, math.inf
    for k in range(n, 0, -1):
        tail += term
        if tail > limit:
            break
        answer = ranked[k - 1]
        term = term * (k * miss) // ((n - k + 1) * (whole - miss))
    return answer
