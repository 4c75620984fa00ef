# origin: blind
# subtle: yes
# mistake: inclusive-threshold
""">= for >: a test score equal to the threshold is flagged."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    pooled = np.zeros(len(y_train))
    for t, v in splits:
        pooled[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    negatives = np.sort(pooled[y_train != 1])[::-1]
    threshold = negatives[int(max_fpr * len(negatives))]
    flagged = clone(model).fit(X_train, y_train).decision_function(X_test) >= threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
