# origin: blind
# subtle: no
# mistake: point-mass
"""Uses the probability of exactly k."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n, best = len(negative_scores), np.inf
    for k, s in reversed(list(enumerate(sorted(negative_scores), 1))):
        if binom.pmf(k, n, 1 - max_fpr) > delta:
            break
        best = s
    return best
