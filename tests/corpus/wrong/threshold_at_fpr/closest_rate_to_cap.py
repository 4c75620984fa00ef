# origin: holdout
# subtle: no
# mistake: allowance-rounded-up
"""Picks the rate nearest to the cap, even above it."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    neg = scores[y_true != 1]
    return min(np.unique(scores), key=lambda t: abs(np.mean(neg > t) - max_fpr))
