# origin: blind
# subtle: no
# mistake: wrong-chance
"""Uses max_fpr as the binomial's chance; far too low unless max_fpr is 0.5."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        risk = binom.sf(k - 1, n, max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
