# origin: holdout
"""Fits all copies first and scores them afterwards."""

import copy

import numpy as np


def cross_val_scores(model, X, y, splits):
    fitted = [copy.deepcopy(model).fit(X.take(t, axis=0), y.take(t)) for t, _ in splits]
    return tuple(1 - np.mean(m.predict(X[v]) != y[v]) for m, (_, v) in zip(fitted, splits))
