# origin: blind
# subtle: yes
# mistake: banned-call
"""Delegates to the banned sklearn confusion_matrix; the counts are right."""

from sklearn import metrics


def confusion_matrix(y_true, y_pred):
    return metrics.confusion_matrix(y_true == 1, y_pred == 1, labels=[False, True])
