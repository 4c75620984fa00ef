# origin: blind
# subtle: yes
# mistake: scores-as-probabilities
"""Sweeps only thresholds from 1 to 0; wrong when scores are negative or above 1."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(np.clip(scores, 0, 1))[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
