# origin: blind
"""Integrates scikit-learn's ROC curve, which the contract allows."""

import numpy as np
from sklearn.metrics import roc_curve as library_curve


def roc_auc(y_true, scores):
    fpr, tpr, _ = library_curve(y_true, scores, pos_label=1)
    return np.trapezoid(tpr, fpr)
