# origin: informed
# subtle: no
# mistake: classes-averaged
"""Averages over both classes."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tn, fp, fn, tp = np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4)
    hits = np.array([tn, tp])
    p, r = hits / np.maximum([tn + fn, tp + fp], 1), hits / np.maximum([tn + fp, tp + fn], 1)
    return p.mean(), r.mean(), np.mean(2 * p * r / np.maximum(p + r, 1e-300))
