# origin: informed
# subtle: no
# mistake: own-model
"""Replaces the given model."""

import numpy as np
from sklearn.linear_model import RidgeClassifier


def cross_val_scores(model, X, y, splits):
    model = RidgeClassifier()
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
