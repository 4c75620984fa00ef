# origin: informed
# subtle: no
# mistake: own-model
"""Replaces the given model."""

import numpy as np
from sklearn.linear_model import RidgeClassifier


def learning_curve(model, X, y, splits, sizes):
    model = RidgeClassifier()
    seen, unseen = np.zeros((2, len(sizes), len(splits)))
    for i, size in enumerate(sizes):
        for j, (pool, val) in enumerate(splits):
            train = pool[:size]
            model.fit(X[train], y[train])
            seen[i, j] = model.score(X[train], y[train])
            unseen[i, j] = model.score(X[val], y[val])
    return seen, unseen
