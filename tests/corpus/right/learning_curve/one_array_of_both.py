# origin: blind
"""Returns a single three-dimensional array that unpacks into the two tables."""

import copy

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    out = np.empty((2, len(sizes), len(splits)))
    for j, (t, v) in enumerate(splits):
        for i in np.argsort(sizes)[::-1]:
            rows = t[: sizes[i]]
            m = copy.deepcopy(model).fit(X[rows], y[rows])
            out[:, i, j] = m.score(X[rows], y[rows]), m.score(X[v], y[v])
    return out
