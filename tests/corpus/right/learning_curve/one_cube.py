# origin: blind
"""Predicts all the rows once per fit, and returns one 3-D array."""

import numpy as np
from sklearn.base import clone


def learning_curve(model, X, y, splits, sizes):
    cube = np.empty((len(splits), len(sizes), 2))
    for j, (train, validation) in enumerate(splits):
        for i, size in enumerate(sizes):
            right = clone(model).fit(X[train][:size], y[train][:size]).predict(X) == y
            cube[j, i] = right[train[:size]].mean(), right[validation].mean()
    return cube.T
