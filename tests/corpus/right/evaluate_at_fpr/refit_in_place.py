# origin: blind
"""Refits the given model throughout, pools scores in fold order and returns a list."""

import numpy as np


def _deciding_negative(labels, scores, max_fpr):
    negatives = np.sort(scores[labels != 1])
    return negatives[-1 - int(max_fpr * len(negatives))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    pooled, labels = [], []
    for train, validation in splits:
        model.fit(X_train[train], y_train[train])
        pooled.extend(model.decision_function(X_train[validation]))
        labels.extend(y_train[validation])
    threshold = _deciding_negative(np.array(labels), np.array(pooled), max_fpr)
    model.fit(X_train, y_train)
    flagged = model.decision_function(X_test) > threshold
    return [threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()]
