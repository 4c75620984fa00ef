# origin: holdout
# subtle: yes
# mistake: assumes-rising-sizes
"""Shrinks train in the loop, which works only for rising sizes."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    a, b = np.zeros((2, len(sizes), len(splits)))
    for j, (t, v) in enumerate(splits):
        for i in reversed(range(len(sizes))):
            t = t[: sizes[i]]
            model.fit(X[t], y[t])
            a[i, j], b[i, j] = model.score(X[t], y[t]), model.score(X[v], y[v])
    return a, b
