# origin: blind
# subtle: no
# mistake: share-of-flagged wrong-denominator
"""Divides false positives by the flagged count, not by the negatives."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        fpr.append(np.sum(neg >= t) / np.sum(scores >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
