# origin: blind
"""Gets recall and false positive rate from the earlier metric tasks."""

import numpy as np
from ex05_metrics import confusion_matrix, precision_recall_f1
from sklearn.base import clone


def _deciding_negative(labels, scores, max_fpr):
    negatives = np.sort(scores[labels != 1])
    return negatives[-1 - int(max_fpr * len(negatives))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    pooled = np.zeros(len(y_train))
    for t, v in splits:
        pooled[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train)[v]
    threshold = _deciding_negative(y_train, pooled, max_fpr)
    guess = (model.fit(X_train, y_train).decision_function(X_test) > threshold).astype(int)
    truth = (y_test == 1).astype(int)
    (tn, fp), _ = confusion_matrix(truth, guess)
    return threshold, precision_recall_f1(truth, guess)[1], fp / (fp + tn)
