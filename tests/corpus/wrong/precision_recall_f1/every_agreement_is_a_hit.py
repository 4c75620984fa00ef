# origin: blind
# subtle: no
# mistake: true-negatives-as-hits
"""Counts true negatives among the true positives."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = int(np.sum(y_true == y_pred))
    fp, fn = int(np.sum(y_pred > y_true)), int(np.sum(y_pred < y_true))
    if tp == 0:
        return 0, 0, 0
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)
