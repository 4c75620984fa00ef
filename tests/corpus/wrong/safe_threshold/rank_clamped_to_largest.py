# origin: blind
# subtle: yes
# mistake: no-infinity
"""Returns the largest score when none is safe."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    return np.sort(negative_scores)[min(int(binom.isf(delta, n, 1 - max_fpr)), n - 1)]
