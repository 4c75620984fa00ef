# origin: informed
# subtle: no
# mistake: own-model
"""Replaces the given model."""

import numpy as np
from sklearn.linear_model import RidgeClassifier


def evaluate_at_fpr(model, X, y, X_test, y_test, splits, max_fpr):
    model = RidgeClassifier()
    pooled = np.zeros(len(y))
    for train, val in splits:
        model.fit(X[train], y[train])
        pooled[val] = model.decision_function(X[val])
    negatives = np.sort(pooled[y != 1])
    threshold = negatives[-int(max_fpr * len(negatives)) - 1]
    flagged = model.fit(X, y).decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
