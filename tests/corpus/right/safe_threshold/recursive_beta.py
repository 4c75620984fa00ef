# origin: blind
"""A recursive binary search on the incomplete beta function."""

import numpy as np
from scipy.special import betainc


def _first_safe_rank(low, high, n, p, delta):
    if low == high:
        return low
    k = (low + high) // 2
    if betainc(k, n - k + 1, p) <= delta * (1 + 1e-12):
        return _first_safe_rank(low, k, n, p, delta)
    return _first_safe_rank(k + 1, high, n, p, delta)


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    k = _first_safe_rank(1, n + 1, n, 1 - max_fpr, delta)
    return np.inf if k > n else np.partition(negative_scores, k - 1)[k - 1]
