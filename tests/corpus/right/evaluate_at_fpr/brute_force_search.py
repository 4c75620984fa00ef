# origin: blind
"""Tries every pooled score, keeps the highest of the best, and counts in plain Python."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    by_row = {}
    for t, v in splits:
        by_row.update(
            zip(v, model.fit(X_train[t], y_train[t]).decision_function(X_train[v]), strict=True)
        )
    pooled = np.array([by_row[i] for i in range(len(y_train))])
    positives, negatives = pooled[y_train == 1], pooled[y_train != 1]
    _, threshold = max(
        (np.sum(positives > s), s) for s in pooled if np.mean(negatives > s) <= max_fpr
    )
    hits, alarms = [], []
    for score, label in zip(
        model.fit(X_train, y_train).decision_function(X_test), y_test, strict=True
    ):
        (hits if label == 1 else alarms).append(1 if score > threshold else 0)
    return threshold, sum(hits) / len(hits), sum(alarms) / len(alarms)
