# origin: holdout
# subtle: yes
# mistake: none
"""Gives tied scores their lowest rank."""

import numpy as np
from scipy import stats


def safe_threshold(negative_scores, max_fpr, delta):
    k = stats.rankdata(negative_scores, method="min")
    return min(negative_scores[stats.binom.sf(k - 1, len(k), 1 - max_fpr) <= delta], default=np.inf)
