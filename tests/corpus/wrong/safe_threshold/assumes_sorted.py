# origin: blind
# subtle: yes
# mistake: not-sorted
"""Assumes that the scores arrive in rising order; wrong when they do not."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = list(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        risk = binom.sf(k - 1, n, 1 - max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
