# origin: holdout
# subtle: yes
# mistake: ties-split
"""Keeps the first row of each tied group instead of the last."""

import numpy as np


def roc_curve(y_true, scores):
    o = np.argsort(-scores)
    keep, t = np.r_[True, np.diff(scores[o]) != 0], y_true[o] == 1
    return np.r_[0, np.cumsum(~t)[keep] / (~t).sum(), 1], np.r_[0, np.cumsum(t)[keep] / t.sum(), 1]
