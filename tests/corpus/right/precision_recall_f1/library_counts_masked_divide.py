# origin: holdout
"""Takes counts from the permitted library confusion matrix."""

import numpy as np
from sklearn import metrics


def precision_recall_f1(y_true, y_pred):
    _, fp, fn, tp = metrics.confusion_matrix(y_true == 1, y_pred == 1, labels=[False, True]).ravel()
    below = np.array([tp + fp, tp + fn, tp + (fp + fn) / 2])
    return np.divide(tp, below, out=np.zeros(3), where=below > 0)
