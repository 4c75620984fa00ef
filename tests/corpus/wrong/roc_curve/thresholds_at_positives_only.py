# origin: blind
# subtle: yes
# mistake: thresholds-skipped
"""Stops only at positives' scores, which cuts the corners after runs of negatives."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(np.append(pos, scores.min()))[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
