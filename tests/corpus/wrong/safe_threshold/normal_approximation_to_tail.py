# origin: blind
# subtle: yes
# mistake: normal-approximation
"""Approximates the binomial by a normal distribution."""

import math

import numpy as np
from scipy.stats import norm


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    k = math.ceil(
        n * (1 - max_fpr) + 0.5 + norm.isf(delta) * math.sqrt(n * max_fpr * (1 - max_fpr))
    )
    return np.sort(negative_scores)[max(k, 1) - 1] if k <= n else np.inf
