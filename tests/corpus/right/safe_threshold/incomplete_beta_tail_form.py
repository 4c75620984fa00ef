# origin: holdout
"""Writes the binomial tail as an incomplete beta function."""

import math

import numpy as np
from scipy.special import betainc


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    k = np.arange(1, n + 1)
    return min(
        np.sort(negative_scores)[betainc(k, n - k + 1, 1 - max_fpr) <= delta], default=math.inf
    )
