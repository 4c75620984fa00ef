# origin: blind
# subtle: no
# mistake: size-as-row-number
"""Keeps the training rows numbered below the size rather than the first ones."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    a, b = np.zeros((2, len(sizes), len(splits)))
    for i, j in np.ndindex(a.shape):
        t, v = splits[j]
        rows = t[t < sizes[i]]
        m = clone(model).fit(X[rows], y[rows])
        a[i, j], b[i, j] = m.score(X[rows], y[rows]), m.score(X[v], y[v])
    return a, b
