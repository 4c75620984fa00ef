# origin: blind
"""Sums the tail in log space with lgamma, and warns when there is no answer."""

import math
import warnings

import numpy as np


def safe_threshold(negative_scores, max_fpr, delta):
    ranked = sorted(negative_scores)
    n = len(ranked)
    log_tail, answer = -math.inf, float("inf")
    for k in range(n, 0, -1):
        ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
        log_tail = np.logaddexp(
            log_tail, ways + k * math.log1p(-max_fpr) + (n - k) * math.log(max_fpr)
        )
        if log_tail > math.log(delta) + 1e-12:
            break
        answer = ranked[k - 1]
    if math.isinf(answer):
        warnings.warn("too few negatives for this guarantee", stacklevel=2)
    return answer
