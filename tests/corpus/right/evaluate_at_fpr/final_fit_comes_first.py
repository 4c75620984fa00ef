# origin: holdout
"""Fits the final model first and pools only the negatives."""

import copy

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    final = copy.deepcopy(model).fit(X_train, y_train)
    neg = sorted(
        s
        for t, v in splits
        for s, label in zip(
            clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v]), y_train[v]
        )
        if label != 1
    )
    cut = neg[-1 - int(max_fpr * len(neg))]
    flag = final.decision_function(X_test) > cut
    return np.array([cut, flag[y_test == 1].mean(), flag[y_test != 1].mean()])
