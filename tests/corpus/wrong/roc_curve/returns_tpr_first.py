# origin: blind
# subtle: no
# mistake: rates-swapped
"""Returns (tpr, fpr); any curve off the diagonal shows it."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        fpr.append(np.mean(neg >= t))
        tpr.append(np.mean(pos >= t))
    return np.array(tpr), np.array(fpr)
