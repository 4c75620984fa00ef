# origin: informed
# subtle: no
# mistake: fractions-for-counts
"""Divides by the number of samples."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    tn, fp, fn, tp = (~t & ~p).sum(), (~t & p).sum(), (t & ~p).sum(), (t & p).sum()
    return np.array([[tn, fp], [fn, tp]]) / len(t)
