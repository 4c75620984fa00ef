# origin: holdout
"""Normalises the Mann-Whitney statistic."""

from scipy import stats


def roc_auc(y_true, scores):
    p, n = scores[y_true == 1], scores[y_true != 1]
    return stats.mannwhitneyu(p, n, method="asymptotic").statistic / p.size / n.size
