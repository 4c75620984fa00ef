# origin: informed
# subtle: no
# mistake: rank-for-score
"""Returns the rank."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    safe = np.flatnonzero(binom.sf(np.arange(n), n, 1 - max_fpr) <= delta)
    return safe[0] + 1 if len(safe) else np.inf
