# origin: blind
"""Takes the counts from the library's confusion matrix, which this task allows."""

import statistics

from sklearn import metrics


def precision_recall_f1(y_true, y_pred):
    _, fp, fn, tp = (
        metrics.confusion_matrix(y_true == 1, y_pred == 1, labels=[False, True]).ravel().tolist()
    )
    p, r = tp / max(tp + fp, 1), tp / max(tp + fn, 1)
    return p, r, statistics.harmonic_mean([p, r])
