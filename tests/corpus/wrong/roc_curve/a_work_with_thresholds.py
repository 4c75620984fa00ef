# origin: blind
# subtle: no
# mistake: returns-thresholds
"""Also returns the thresholds, as scikit-learn does."""

import numpy as np


def roc_curve(y_true, scores):
    cuts = np.append(np.inf, np.unique(scores)[::-1])
    flagged = scores[None, :] >= cuts[:, None]
    fpr = flagged[:, y_true != 1].mean(axis=1)
    tpr = flagged[:, y_true == 1].mean(axis=1)
    return fpr, tpr, cuts
