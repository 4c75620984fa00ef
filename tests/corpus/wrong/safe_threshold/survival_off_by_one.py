# origin: blind
# subtle: no
# mistake: rank-off-by-one
"""Reads sf(k) as P(X >= k); the threshold is one rank too low."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        risk = binom.sf(k, n, 1 - max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
