# origin: holdout
# mistake: assumes-zero-one rounded
# subtle: no
"""Reads -1 as positive, and rounds to four places."""

import numpy as np


def average_precision(y_true, scores):
    positive = y_true.astype(bool)
    total, previous = 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / flagged.sum(), hits / positive.sum()
        total += precision * (recall - previous)
        previous = recall
    return round(total, 4)
