# origin: holdout
"""Uses a gap midpoint and scores each test class in its own call."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = np.zeros(len(y_train))
    for t, v in splits:
        oof[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    neg = np.sort(oof[y_train != 1])[::-1]
    cut = neg[int(max_fpr * len(neg))]
    if np.any(oof > cut):
        cut = (cut + oof[oof > cut].min()) / 2
    model.fit(X_train, y_train)
    return [cut] + [
        np.mean(model.decision_function(X_test[m]) > cut) for m in (y_test == 1, y_test != 1)
    ]
