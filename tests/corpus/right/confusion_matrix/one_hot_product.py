# origin: blind
"""Multiplies one-hot matrices; the library's version is used only outside the task."""

import numpy as np
from sklearn import metrics


def confusion_matrix(y_true, y_pred):
    truth, guess = (np.eye(2, dtype=int)[(labels == 1).astype(int)] for labels in (y_true, y_pred))
    return list(truth.T @ guess)


print("for comparison:", metrics.confusion_matrix([0, 1, 1], [0, 1, 0]))
