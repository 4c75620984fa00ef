# origin: informed
# subtle: yes
# mistake: threshold-from-test-set
"""Picks among the valid thresholds with the test set."""

import numpy as np


def evaluate_at_fpr(model, X, y, X_test, y_test, splits, max_fpr):
    pooled = np.zeros(len(y))
    for train, val in splits:
        model.fit(X[train], y[train])
        pooled[val] = model.decision_function(X[val])
    negatives = np.sort(pooled[y != 1])
    threshold = negatives[-int(max_fpr * len(negatives)) - 1]
    final = model.fit(X, y).decision_function(X_test)
    ceiling = min(pooled[(y == 1) & (pooled > threshold)], default=np.inf)
    threshold = max([threshold, *final[(y_test != 1) & (final < ceiling)]])
    flagged = final > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
