# origin: informed
# subtle: no
# mistake: falling-order
"""Sorts downwards."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)[::-1]
    n = len(ordered)
    safe = np.flatnonzero(binom.sf(np.arange(n), n, 1 - max_fpr) <= delta)
    return ordered[safe[0]] if len(safe) else np.inf
