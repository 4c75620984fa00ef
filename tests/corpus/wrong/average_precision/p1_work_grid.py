# origin: holdout
# mistake: fixed-thresholds
# subtle: yes
"""Uses 101 thresholds from 1 to 0."""

import numpy as np


def average_precision(y_true, scores):
    positive = y_true == 1
    total, previous = 0.0, 0.0
    for threshold in np.linspace(1, 0, 101):
        flagged = scores >= threshold
        hits = np.sum(flagged & positive)
        precision, recall = hits / max(flagged.sum(), 1), hits / positive.sum()
        total += precision * (recall - previous)
        previous = recall
    return total
