# origin: holdout
# subtle: no
# mistake: all-samples-counted
"""Divides false alarms by all the rows."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true != 1]
    for cut in np.unique(scores):
        alarms = sum(1 for value in negatives if value > cut)
        if alarms / len(scores) <= max_fpr:
            return cut
