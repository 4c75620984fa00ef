# origin: blind
"""Uses a midpoint threshold and the earlier metrics task."""

import numpy as np
from ex05_metrics import confusion_matrix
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
    s = _out_of_fold(model, X_train, y_train, splits)
    cut = _cut(y_train, s, max_fpr)
    if (s > cut).any():
        cut = (cut + s[s > cut].min()) / 2
    flagged = model.fit(X_train, y_train).decision_function(X_test) > cut
    (tn, fp), (fn, tp) = confusion_matrix((y_test == 1) * 1, flagged * 1)
    return [cut, tp / (tp + fn), fp / (fp + tn)]
