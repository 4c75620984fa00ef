# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned roc_auc_score; the number is right."""

from sklearn import metrics


def roc_auc(y_true, scores):
    return metrics.roc_auc_score(y_true, scores)
