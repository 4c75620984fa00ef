# origin: blind
"""Fits and applies the final model before the folds, and returns one array."""

import numpy as np
from sklearn.base import clone


def _deciding_negative(labels, scores, max_fpr):
    negatives = np.sort(scores[labels != 1])
    return negatives[-1 - int(max_fpr * len(negatives))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    test_scores = clone(model).fit(X_train, y_train).decision_function(X_test)
    pooled = np.empty(len(y_train))
    for t, v in splits[::-1]:
        pooled[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    threshold = _deciding_negative(y_train, pooled, max_fpr)
    return np.array(
        [
            threshold,
            np.mean(test_scores[y_test == 1] > threshold),
            np.mean(test_scores[y_test != 1] > threshold),
        ]
    )
