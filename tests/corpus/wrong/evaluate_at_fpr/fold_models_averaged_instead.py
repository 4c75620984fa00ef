# origin: holdout
# subtle: yes
# mistake: no-refit
"""Averages the fold models on the test set instead of refitting."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    oof = np.zeros(len(y_train))
    for t, v in splits:
        oof[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    neg = np.sort(oof[y_train != 1])[::-1]
    cut = neg[int(max_fpr * len(neg))]
    flag = (
        np.mean(
            [clone(model).fit(X_train[t], y_train[t]).decision_function(X_test) for t, _ in splits],
            axis=0,
        )
        > cut
    )
    return cut, flag[y_test == 1].mean(), flag[y_test != 1].mean()
