# origin: informed
# subtle: yes
# mistake: wrong-denominator
"""Divides both counts by the positives; right on balanced data."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr = [np.sum(neg >= t) / len(pos) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return fpr, tpr
