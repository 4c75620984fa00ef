# origin: blind
# subtle: yes
# mistake: missing-end-point
"""> for >=: the curve stops short of (1, 1)."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.append(np.inf, np.unique(scores)[::-1])
    flagged = scores[None, :] > cuts[:, None]
    fpr = flagged[:, y_true != 1].mean(axis=1)
    tpr = flagged[:, y_true == 1].mean(axis=1)
    return fpr, tpr
