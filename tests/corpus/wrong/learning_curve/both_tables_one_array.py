# origin: blind
# subtle: no
# mistake: one-array-twice
"""Binds both names to one array."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    a = b = np.zeros((len(sizes), len(splits)))
    for i, s in enumerate(sizes):
        for j, (t, v) in enumerate(splits):
            m = clone(model).fit(X[t[:s]], y[t[:s]])
            a[i, j] = m.score(X[t[:s]], y[t[:s]])
            b[i, j] = m.score(X[v], y[v])
    return a, b
