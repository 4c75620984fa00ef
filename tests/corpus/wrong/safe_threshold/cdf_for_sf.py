# origin: informed
# subtle: no
# mistake: wrong-tail
"""Uses the lower tail."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    safe = np.flatnonzero(binom.cdf(np.arange(n), n, 1 - max_fpr) <= delta)
    return ordered[safe[0]] if len(safe) else np.inf
