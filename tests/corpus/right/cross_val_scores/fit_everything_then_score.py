# origin: blind
"""Fits all the clones first, then scores them backwards and prints training accuracy."""

import numpy as np
from sklearn.base import clone
from sklearn.metrics import zero_one_loss


def cross_val_scores(model, X, y, splits):
    fitted = [clone(model).fit(X[t], y[t]) for t, _ in splits]
    out = np.empty(len(splits))
    for j in reversed(range(len(splits))):
        t, v = splits[j]
        print("training accuracy", fitted[j].score(X[t], y[t]))
        out[j] = 1 - zero_one_loss(y[v], fitted[j].predict(X[v]))
    return out
