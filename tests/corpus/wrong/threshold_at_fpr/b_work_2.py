# origin: holdout
# subtle: yes
# mistake: label-coding scores-assumed-positive margin-added
"""Searches only a grid from 0 to 1, and takes negatives to be labelled 0."""

import numpy as np


def threshold_at_fpr(y_true, scores, max_fpr):
    negatives = scores[y_true == 0]
    for cut in np.linspace(0, 1, 1001):
        alarms = sum(1 for value in negatives if value > cut)
        if alarms / len(negatives) <= max_fpr:
            return cut
