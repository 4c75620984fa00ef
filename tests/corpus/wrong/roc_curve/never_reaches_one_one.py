# origin: blind
# subtle: no
# mistake: missing-end-point
"""Uses a strict test, so the lowest score is never flagged and (1, 1) is missing."""

import numpy as np


def roc_curve(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        fpr.append(np.mean(neg > t))
        tpr.append(np.mean(pos > t))
    return np.array(fpr), np.array(tpr)
