# origin: blind
"""Normalises SciPy's U statistic."""

from scipy.stats import mannwhitneyu


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    return mannwhitneyu(pos, neg, method="asymptotic").statistic / (pos.size * neg.size)
