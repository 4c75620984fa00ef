# origin: blind
"""Divides by zero freely and returns a cleaned array."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    return np.nan_to_num((t & p).sum() / np.array([p.sum(), t.sum(), (p.sum() + t.sum()) / 2]))
