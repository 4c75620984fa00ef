# origin: informed
# subtle: no
# mistake: train-validation-swapped
"""Reads a split as (validation, train)."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for val, train in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
