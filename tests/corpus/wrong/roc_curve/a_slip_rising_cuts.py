# origin: blind
# subtle: no
# mistake: points-unordered
"""::1 for ::-1: after the origin the curve runs backwards."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.append(np.inf, np.unique(scores)[::1])
    flagged = scores[None, :] >= cuts[:, None]
    fpr = flagged[:, y_true != 1].mean(axis=1)
    tpr = flagged[:, y_true == 1].mean(axis=1)
    return fpr, tpr
