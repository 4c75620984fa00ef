# origin: holdout
"""Uses sets of rows and the Dice form of F1."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    t, p = set(np.flatnonzero(y_true == 1)), set(np.flatnonzero(y_pred == 1))
    hit = len(t & p)
    return [hit / len(p), hit / len(t), 2 * hit / (len(t) + len(p))] if hit else [0, 0, 0]
