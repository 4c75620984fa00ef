# origin: informed
# subtle: yes
# mistake: fixed-thresholds
"""Integrates over 101 thresholds from 1 to 0."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    thresholds = np.linspace(1, 0, 101)
    fpr = [np.mean(neg >= t) for t in thresholds]
    tpr = [np.mean(pos >= t) for t in thresholds]
    return np.trapezoid(tpr, fpr)
