# origin: holdout
"""Loops over the distinct thresholds."""

import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, previous = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / flagged.sum(), hits / positive.sum()
        total += precision * (recall - previous)
        previous = recall
    return total
