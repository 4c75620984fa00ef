# origin: blind
# subtle: yes
# mistake: changed-input
"""Sorts the caller's array; the threshold is right."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = negative_scores
    ordered.sort()
    n = len(ordered)
    for k in range(1, n + 1):
        risk = binom.sf(k - 1, n, 1 - max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
