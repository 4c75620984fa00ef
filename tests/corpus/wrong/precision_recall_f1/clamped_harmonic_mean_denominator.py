# origin: holdout
# subtle: yes
# mistake: f1-formula
"""Clamps the F1 denominator to one as if it were a count."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    p, r = tp / max(np.sum(y_pred == 1), 1), tp / max(np.sum(y_true == 1), 1)
    return p, r, 2 * p * r / max(p + r, 1)
