# origin: holdout
# subtle: no
# mistake: no-infinity
"""Returns the lowest score when no rank qualifies."""

import numpy as np
from scipy import stats


def safe_threshold(negative_scores, max_fpr, delta):
    n = len(negative_scores)
    return np.sort(negative_scores)[
        np.argmax(stats.binom.sf(np.arange(n), n, 1 - max_fpr) <= delta)
    ]
