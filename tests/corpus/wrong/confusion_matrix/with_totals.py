# origin: informed
# subtle: no
# mistake: totals-included
"""Adds the totals."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    tn, fp, fn, tp = np.bincount(2 * (y_true == 1) + (y_pred == 1), minlength=4)
    return np.array([[tn, fp, tn + fp], [fn, tp, fn + tp], [tn + fn, fp + tp, len(y_true)]])
