# origin: holdout
# subtle: yes
# mistake: none
"""Keeps predictions in one array, which overlapping folds overwrite."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    pred = y.copy()
    for t, v in splits:
        pred[v] = clone(model).fit(X[t], y[t]).predict(X[v])
    return np.array([np.mean(pred[v] == y[v]) for _, v in splits])
