# origin: informed
# subtle: yes
# mistake: removed-from-numpy
"""Follows an old tutorial: NumPy 2.0 removed np.Inf, and 2.4 np.trapz."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [np.Inf, *np.unique(scores)[::-1]]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return np.trapz(tpr, fpr)
