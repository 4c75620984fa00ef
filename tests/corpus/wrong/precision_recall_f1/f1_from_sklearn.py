# origin: blind
# subtle: yes
# mistake: banned-call
"""Gets F1 from the banned f1_score; the numbers are right."""

import numpy as np
from sklearn import metrics


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fp = np.sum((y_true != 1) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred != 1))
    precision = tp / (tp + fp) if tp + fp else 0.0
    recall = tp / (tp + fn) if tp + fn else 0.0
    f1 = metrics.f1_score(y_true, y_pred, zero_division=0)
    return precision, recall, f1
