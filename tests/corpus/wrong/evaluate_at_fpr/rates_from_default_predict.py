# origin: blind
# subtle: no
# mistake: threshold-unused
"""Finds the threshold but reports the rates of predict."""

import numpy as np
from sklearn.base import clone


def _out_of_fold(model, X, y, splits):
    scores = np.empty(len(y))
    for t, v in splits:
        scores[v] = clone(model).fit(X[t], y[t]).decision_function(X[v])
    return scores


def _cut(y, scores, max_fpr):
    neg = np.sort(scores[y != 1])[::-1]
    return neg[int(max_fpr * len(neg))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    cut = _cut(y_train, _out_of_fold(model, X_train, y_train, splits), max_fpr)
    pred = model.fit(X_train, y_train).predict(X_test)
    return cut, np.mean(pred[y_test == 1] == 1), np.mean(pred[y_test != 1] == 1)
