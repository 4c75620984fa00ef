# origin: informed
# subtle: no
# mistake: points-for-rates
"""Returns pairs."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = [np.inf, *np.unique(scores)[::-1]]
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return list(zip(fpr, tpr))
