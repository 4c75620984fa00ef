# origin: blind
"""Folds in threads; the threshold lies nine tenths of the way up to the last positive caught."""

import copy
from concurrent.futures import ThreadPoolExecutor

import numpy as np


def _deciding_negative(labels, scores, max_fpr):
    negatives = np.sort(scores[labels != 1])
    return negatives[-1 - int(max_fpr * len(negatives))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr):
    def held_out(split):
        t, v = split
        return copy.deepcopy(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])

    with ThreadPoolExecutor(2) as pool:
        pooled = np.concatenate(list(pool.map(held_out, splits)))
    labels = np.concatenate([y_train[v] for _, v in splits])
    threshold = _deciding_negative(labels, pooled, max_fpr)
    caught = pooled[(labels == 1) & (pooled > threshold)]
    if len(caught) and (raised := threshold + 0.9 * (caught.min() - threshold)) < caught.min():
        threshold = raised
    flagged = copy.deepcopy(model).fit(X_train, y_train).decision_function(X_test) > threshold
    return threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean()
