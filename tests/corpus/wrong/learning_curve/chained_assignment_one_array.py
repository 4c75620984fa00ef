# origin: holdout
# subtle: no
# mistake: one-array-twice
"""Both results are the same array."""

import itertools

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a = b = np.zeros((len(sizes), len(splits)))
    for (i, m), (j, (t, v)) in itertools.product(enumerate(sizes), enumerate(splits)):
        a[i, j] = model.fit(X[t[:m]], y[t[:m]]).score(X[t[:m]], y[t[:m]])
        b[i, j] = model.score(X[v], y[v])
    return a, b
