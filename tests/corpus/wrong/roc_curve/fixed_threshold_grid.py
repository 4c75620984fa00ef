# origin: blind
# subtle: yes
# mistake: fixed-thresholds close-scores-merged
"""Sweeps 1000 even thresholds; misses corners between scores that are close
together."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.linspace(scores.max(), scores.min(), 1000):
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
