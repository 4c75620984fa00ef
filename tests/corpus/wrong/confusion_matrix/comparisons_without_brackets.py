# origin: informed
# subtle: no
# mistake: unbracketed-comparisons
"""Joins comparisons with & and no brackets."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    tp = np.sum(y_true == 1 & y_pred == 1)
    fp, fn = np.sum(y_pred == 1) - tp, np.sum(y_true == 1) - tp
    return np.array([[len(y_true) - tp - fp - fn, fp], [fn, tp]])
