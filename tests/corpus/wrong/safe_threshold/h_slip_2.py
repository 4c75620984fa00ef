# origin: blind
# subtle: yes
# mistake: rank-off-by-one
"""Gives infinity when only the highest score is safe."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    chances = binom.cdf(np.arange(n), n, max_fpr)
    safe = np.sort(negative_scores)[::-1][chances <= delta]
    return safe[-1] if safe.size > 1 else np.inf
