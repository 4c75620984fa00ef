# origin: blind
"""Scores only the held-out negatives, and each test class in its own call."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    negatives = []
    for train, validation in splits:
        rows = [i for i in validation if y_train[i] != 1]
        if rows:
            negatives += list(
                model.fit(X_train[train], y_train[train]).decision_function(X_train[rows])
            )
    threshold = sorted(negatives)[-1 - int(max_fpr * len(negatives))]
    model.fit(X_train, y_train)
    recall, fpr = (
        float(np.mean(model.decision_function(X_test[side]) > threshold))
        for side in (y_test == 1, y_test != 1)
    )
    return threshold, recall, fpr
