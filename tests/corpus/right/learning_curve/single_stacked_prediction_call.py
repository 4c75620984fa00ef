# origin: holdout
"""Predicts both parts in one call and returns one stacked array."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    out = np.empty((2, len(sizes), len(splits)))
    for j, (t, v) in enumerate(splits):
        for i in np.argsort(-sizes):
            m = sizes[i]
            rows = np.r_[t[:m], v]
            ok = clone(model).fit(X[t[:m]], y[t[:m]]).predict(X[rows]) == y[rows]
            out[:, i, j] = ok[:m].mean(), ok[m:].mean()
    return out
