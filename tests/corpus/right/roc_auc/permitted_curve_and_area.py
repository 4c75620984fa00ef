# origin: holdout
"""Integrates the permitted library curve."""

from sklearn import metrics


def roc_auc(y_true, scores):
    return metrics.auc(*metrics.roc_curve(y_true, scores, pos_label=1)[:2])
