# origin: informed
# subtle: no
# mistake: never-fitted
"""Fits a clone, and uses the original."""

import numpy as np
from sklearn.base import clone


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        clone(model).fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
