# origin: blind
# subtle: yes
# mistake: padded-denominator
"""Adds one to each denominator to avoid dividing by zero."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    real, flagged = y_true > 0, y_pred > 0
    tp = np.sum(real & flagged)
    bottoms = np.array([flagged.sum(), real.sum(), (flagged.sum() + real.sum()) / 2])
    return tuple(tp / (bottoms + 1))
