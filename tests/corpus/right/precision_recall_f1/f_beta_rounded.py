# origin: blind
"""The general F-beta formula with an optional beta, rounded to eight places."""

import warnings

import numpy as np


def precision_recall_f1(y_true, y_pred, beta=1.0):
    tp = int(np.sum((y_true == 1) & (y_true == y_pred)))
    if tp == 0:
        warnings.warn("no true positives", RuntimeWarning, stacklevel=2)
        return 0, 0, 0
    p, r = tp / np.sum(y_pred == 1), tp / np.sum(y_true == 1)
    return tuple(round(value, 8) for value in (p, r, (1 + beta**2) * p * r / (beta**2 * p + r)))
