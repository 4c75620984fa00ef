# origin: blind
"""Divides by zero, lets NumPy warn, and cleans up; returns one array."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    real, flagged = y_true == 1, y_pred == 1
    bottoms = np.array([flagged.sum(), real.sum(), (flagged.sum() + real.sum()) / 2])
    return np.nan_to_num((real & flagged).sum() / bottoms)
