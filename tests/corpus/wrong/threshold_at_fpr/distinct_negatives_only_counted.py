# origin: holdout
# subtle: yes
# mistake: ties-merged
"""Measures the rate on distinct negative scores."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = np.unique(scores[y_true != 1])
    return next(t for t in neg if np.mean(neg > t) <= max_fpr)
