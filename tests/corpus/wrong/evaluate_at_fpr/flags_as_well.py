# origin: informed
# subtle: no
# mistake: extra-results
"""Also returns which rows are flagged."""

import numpy as np


def evaluate_at_fpr(model, X, y, X_test, y_test, splits, max_fpr):
    pooled = np.zeros(len(y))
    for train, val in splits:
        model.fit(X[train], y[train])
        pooled[val] = model.decision_function(X[val])
    negatives = np.sort(pooled[y != 1])[::-1]
    threshold = negatives[int(max_fpr * len(negatives))]
    flagged = model.fit(X, y).decision_function(X_test) > threshold
    recall, fpr = flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
    return threshold, recall, fpr, flagged
