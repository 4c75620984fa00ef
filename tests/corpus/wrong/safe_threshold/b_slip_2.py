# origin: holdout
# subtle: no
# mistake: none
"""Counts the unsafe ranks."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    count = int(np.sum(binom.cdf(np.arange(n), n, max_fpr) >= delta))
    falling = np.append(np.inf, np.sort(negative_scores)[::-1])
    return falling[count]
