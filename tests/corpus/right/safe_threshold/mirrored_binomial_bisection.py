# origin: blind
"""Bisects on the mirrored binomial, with infinity as a sentinel."""

from bisect import bisect_left

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    at = bisect_left(
        range(1, n + 1), True, key=lambda k: bool(binom.cdf(n - k, n, max_fpr) <= delta)
    )
    return np.append(np.sort(negative_scores), np.inf)[at]
