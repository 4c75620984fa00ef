# origin: blind
# subtle: yes
# mistake: no-infinity
"""Falls back on the highest score; should be infinity when there are too few scores."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n + 1):
        risk = binom.sf(k - 1, n, 1 - max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return ordered[-1]
