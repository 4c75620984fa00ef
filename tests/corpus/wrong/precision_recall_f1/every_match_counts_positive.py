# origin: holdout
# subtle: no
# mistake: true-negatives-as-hits
"""Counts every correct prediction as a true positive."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp, fp, fn = np.sum(y_true == y_pred), np.sum(y_pred > y_true), np.sum(y_pred < y_true)
    return (tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)) if tp else (0, 0, 0)
