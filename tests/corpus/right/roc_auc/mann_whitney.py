# origin: blind
"""SciPy's Mann-Whitney statistic."""

from scipy.stats import mannwhitneyu


def roc_auc(y_true, scores):
    positives, negatives = scores[y_true == 1], scores[y_true != 1]
    return mannwhitneyu(positives, negatives, method="asymptotic").statistic / (
        positives.size * negatives.size
    )
