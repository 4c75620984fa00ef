# origin: blind
# subtle: yes
# mistake: threshold-per-fold
"""Averages one threshold per fold instead of pooling the scores."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    thresholds = []
    for train, held in splits:
        model.fit(X_train[train], y_train[train])
        scores = model.decision_function(X_train[held])
        negatives = np.sort(scores[y_train[held] != 1])[::-1]
        thresholds.append(negatives[int(max_fpr * len(negatives))])
    threshold = np.mean(thresholds)
    flagged = model.fit(X_train, y_train).decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
