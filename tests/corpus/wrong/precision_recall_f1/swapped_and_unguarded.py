# origin: informed
# subtle: no
# mistake: precision-recall-swapped zero-denominator
"""Recall comes first, and no division is guarded."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tn, fp, fn, tp = np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4)
    p, r = tp / (tp + fp), tp / (tp + fn)
    return r, p, 2 * p * r / (p + r)
