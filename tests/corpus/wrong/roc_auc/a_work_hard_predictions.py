# origin: blind
# subtle: no
# mistake: auc-of-predictions
"""Cuts the scores at 0.5 first, which gives the balanced accuracy."""

import numpy as np


def roc_auc(y_true, scores):
    predicted = scores > 0.5
    tpr = predicted[y_true == 1].mean()
    fpr = predicted[y_true != 1].mean()
    return np.trapezoid([0, tpr, 1], [0, fpr, 1])
