# origin: blind
# subtle: no
# mistake: missing-end-point
"""Never adds the point (0, 0), on any input."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [], []
    for t in np.unique(scores)[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(fpr), np.array(tpr)
