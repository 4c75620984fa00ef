# origin: blind
# subtle: yes
# mistake: close-scores-merged
"""Rounds scores to six places to find ties; merges distinct scores 1e-7 apart."""

import numpy as np


def roc_curve(y_true, scores):
    scores = np.round(scores, 6)
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
