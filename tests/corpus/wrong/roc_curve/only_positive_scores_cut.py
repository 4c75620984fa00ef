# origin: holdout
# subtle: no
# mistake: thresholds-skipped
"""Tries only the positives' scores as thresholds."""

import numpy as np


def roc_curve(y_true, scores):
    flag = scores >= np.r_[np.inf, np.unique(scores[y_true == 1])[::-1], -np.inf][:, None]
    return flag[:, y_true != 1].mean(1), flag[:, y_true == 1].mean(1)
