# origin: holdout
# subtle: no
# mistake: none
"""Caps the share of alarms that are false."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    for t in np.unique(scores):
        flagged = scores > t
        if np.sum(flagged & (y_true != 1)) <= max_fpr * flagged.sum():
            return t
