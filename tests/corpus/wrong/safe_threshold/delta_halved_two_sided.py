# origin: blind
# subtle: no
# mistake: delta-halved
"""Uses the upper end of a two-sided interval."""

import numpy as np
from scipy.stats import binom


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    k = int(binom.interval(1 - delta, n, 1 - max_fpr)[1])
    return sorted(negative_scores)[k] if k < n else np.inf
