# origin: blind
# subtle: no
# mistake: integer-scores
"""Stores the scores in an integer array made with zeros_like."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    s = np.zeros_like(y_train)
    for t, v in splits:
        s[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    neg = np.sort(s[y_train != 1])[::-1]
    cut = neg[int(max_fpr * len(neg))]
    flagged = model.fit(X_train, y_train).decision_function(X_test) > cut
    return cut, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
