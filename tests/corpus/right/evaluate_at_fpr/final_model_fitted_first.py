# origin: blind
"""Fits the final copy first and scores the two test classes separately."""

import copy

import numpy as np


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    final = copy.deepcopy(model).fit(X_train, y_train)
    neg = []
    for t, v in splits[::-1]:
        neg.extend(
            copy.deepcopy(model)
            .fit(X_train[t], y_train[t])
            .decision_function(X_train[v])[y_train[v] != 1]
        )
    cut = sorted(neg)[-1 - int(max_fpr * len(neg))]
    return np.array(
        [
            cut,
            np.mean(final.decision_function(X_test[y_test == 1]) > cut),
            np.mean(final.decision_function(X_test[y_test != 1]) > cut),
        ]
    )
