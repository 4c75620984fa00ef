# origin: blind
# subtle: no
# mistake: share-of-flagged
"""Divides the false positives by the number flagged."""

import numpy as np


def roc_curve(y_true, scores):
    fpr, tpr = [0.0], [0.0]
    for t in np.unique(scores)[::-1]:
        flagged = y_true[scores >= t]
        fpr.append(np.mean(flagged != 1))
        tpr.append(np.sum(flagged == 1) / np.sum(y_true == 1))
    return fpr, tpr
