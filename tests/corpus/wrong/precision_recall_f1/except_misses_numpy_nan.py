# origin: blind
# subtle: yes
# mistake: zero-denominator
"""Expects NumPy to raise on division by zero."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    try:
        p, r = tp / np.sum(y_pred == 1), tp / np.sum(y_true == 1)
        return p, r, 2 * p * r / (p + r)
    except ZeroDivisionError:
        return 0.0, 0.0, 0.0
