# origin: blind
"""Predicts the training and validation rows in one call."""

import numpy as np


def learning_curve(model, X, y, splits, sizes):
    def cell(s, t, v):
        rows = np.concatenate([t[:s], v])
        right = model.fit(X[t][:s], y[t][:s]).predict(X[rows]) == y[rows]
        return right[:s].mean(), right[s:].mean()

    cells = [[cell(int(s), *pair) for pair in splits] for s in sizes]
    return tuple(tuple(tuple(c[side] for c in row) for row in cells) for side in (0, 1))
