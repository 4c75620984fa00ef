# origin: blind
# subtle: yes
# mistake: size-limit normal-approximation
"""Uses the normal approximation to the binomial when there are more than 100 scores."""

import numpy as np
from scipy.stats import binom, norm


def safe_threshold(negative_scores, max_fpr, delta):
    ordered, n, p = np.sort(negative_scores), len(negative_scores), 1 - max_fpr
    for k in range(1, n + 1):
        if n > 100:
            chance = norm.sf(k, n * p, np.sqrt(n * p * max_fpr))
        else:
            chance = binom.sf(k - 1, n, p)
        if chance <= delta:
            return ordered[k - 1]
    return np.inf
