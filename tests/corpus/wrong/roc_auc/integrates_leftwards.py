# origin: informed
# subtle: no
# mistake: negative-area
"""Integrates from (1, 1) to (0, 0)."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [*np.unique(scores), np.inf]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return np.trapezoid(tpr, fpr)
