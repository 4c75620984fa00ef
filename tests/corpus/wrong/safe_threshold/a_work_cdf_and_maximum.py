# origin: blind
# subtle: no
# mistake: rank-off-by-one no-infinity
"""Two faults: uses P(B > k) for P(B >= k), and falls back on the top score instead of infinity."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n):
        if 1 - binom.cdf(k, n, 1 - max_fpr) <= delta:
            return ordered[k - 1]
    return ordered[-1]
