# origin: informed
# subtle: yes
# mistake: points-unordered
"""Never sorts the thresholds; right on scores that already fall."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [np.inf, *scores]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return fpr, tpr
