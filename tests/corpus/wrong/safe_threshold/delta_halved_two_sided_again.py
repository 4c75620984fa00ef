# origin: holdout
# subtle: no
# mistake: delta-halved
"""Uses a two-sided interval."""

import numpy as np
from scipy import stats


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    k = int(stats.binom.interval(1 - delta, n, 1 - max_fpr)[1])
    return np.sort(negative_scores)[k] if k < n else np.inf
