# origin: blind
# subtle: no
# mistake: assumes-zero-one
"""Counts errors as absolute differences, which works for labels 0 and 1 only."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    out = []
    for t, v in splits:
        pred = clone(model).fit(X[t], y[t]).predict(X[v])
        out.append(1 - np.abs(pred - y[v]).mean())
    return out
