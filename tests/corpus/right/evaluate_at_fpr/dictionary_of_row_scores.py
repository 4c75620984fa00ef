# origin: blind
"""Scores all the training rows in each fold, but keeps only the held-out ones in a dict."""

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    held = {}
    for t, v in splits:
        every = model.fit(X_train[t], y_train[t]).decision_function(X_train)
        held.update({i: every[i] for i in v})
    neg = [s for i, s in held.items() if y_train[i] != 1]
    cut = min(c for c in neg if sum(s > c for s in neg) <= max_fpr * len(neg))
    model.fit(X_train, y_train)
    print("training accuracy", np.mean((model.decision_function(X_train) > cut) == (y_train == 1)))
    test = model.decision_function(X_test)
    return cut, np.mean(test[y_test == 1] > cut), np.mean(test[y_test != 1] > cut)
