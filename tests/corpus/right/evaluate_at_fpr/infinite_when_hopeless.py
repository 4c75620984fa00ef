# origin: blind
"""The highest right threshold, infinite if nothing can be caught; prints the default accuracy."""

import math
from collections import namedtuple

import numpy as np
from sklearn.base import clone

OperatingPoint = namedtuple("OperatingPoint", "threshold recall fpr")


def _deciding_negative(labels, scores, max_fpr):
    negatives = np.sort(scores[labels != 1])
    return negatives[-1 - int(max_fpr * len(negatives))]


def evaluate_at_fpr(model, X_train, y_train, X_test, y_test, splits, max_fpr, verbose=True):
    pooled = np.zeros(len(y_train))
    for t, v in splits:
        pooled[v] = clone(model).fit(X_train[t], y_train[t]).decision_function(X_train[v])
    caught = pooled[(y_train == 1) & (pooled > _deciding_negative(y_train, pooled, max_fpr))]
    threshold = math.nextafter(caught.min(), -math.inf) if len(caught) else math.inf
    final = clone(model).fit(X_train, y_train)
    if verbose:
        print("accuracy at the default threshold:", final.score(X_test, y_test))
    flagged = final.decision_function(X_test) > threshold
    return OperatingPoint(threshold, flagged[y_test == 1].mean(), flagged[y_test != 1].mean())
