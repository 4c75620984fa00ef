# origin: informed
# subtle: no
# mistake: curve-backwards points-unordered
"""Raises the threshold, so the curve starts at (1, 1)."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [*np.unique(scores), np.inf]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return fpr, tpr
