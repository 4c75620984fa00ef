# origin: blind
"""Predicts all the rows, and reads the training and validation accuracy off them."""

import warnings

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    scores = np.full(len(splits), np.nan)
    for i, (train, validation) in enumerate(splits):
        right = clone(model).fit(X[train], y[train]).predict(X) == y
        if right[train].mean() > right[validation].mean():
            warnings.warn("this fold overfits", stacklevel=2)
        scores[i] = right[validation].mean()
    return scores
