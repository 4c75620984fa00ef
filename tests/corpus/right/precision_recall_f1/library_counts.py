# origin: blind
"""Takes the counts from scikit-learn's confusion matrix, which is not this task's result."""

from sklearn.metrics import confusion_matrix as library_counts


def precision_recall_f1(y_true, y_pred):
    _, fp, fn, tp = library_counts(y_true == 1, y_pred == 1, labels=[False, True]).ravel()
    return tp / max(tp + fp, 1), tp / max(tp + fn, 1), 2 * tp / max(2 * tp + fp + fn, 1)
