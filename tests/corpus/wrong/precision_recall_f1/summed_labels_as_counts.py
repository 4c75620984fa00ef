# origin: holdout
# subtle: no
# mistake: assumes-zero-one
"""Sums the labels to count positives."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    p = tp / y_pred.sum() if y_pred.sum() else 0
    r = tp / y_true.sum() if y_true.sum() else 0
    return p, r, 2 * p * r / (p + r) if p + r else 0
