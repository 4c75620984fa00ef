# origin: blind
# subtle: yes
# mistake: rank-off-by-one
"""Never tries rank n; returns infinity when only the highest score is safe."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    ordered = np.sort(negative_scores)
    n = len(ordered)
    for k in range(1, n):
        risk = binom.sf(k - 1, n, 1 - max_fpr)
        if risk <= delta:
            return ordered[k - 1]
    return np.inf
