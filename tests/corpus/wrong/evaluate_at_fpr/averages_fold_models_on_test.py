# origin: blind
# subtle: yes
# mistake: no-refit
"""Scores the test set by the mean of the fold models instead of a refit."""

import numpy as np
from sklearn.base import clone


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    s, test = np.zeros(len(y_train)), np.zeros(len(y_test))
    for t, v in splits:
        m = clone(model).fit(X_train[t], y_train[t])
        s[v] = m.decision_function(X_train[v])
        test += m.decision_function(X_test) / len(splits)
    neg = np.sort(s[y_train != 1])[::-1]
    cut = neg[int(max_fpr * len(neg))]
    return cut, np.mean(test[y_test == 1] > cut), np.mean(test[y_test != 1] > cut)
