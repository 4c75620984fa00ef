# origin: blind
# subtle: yes
# mistake: assumes-minus-one
"""Looks for negatives labelled -1; NaN for {0, 1} labels."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true == -1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
