# origin: blind
# subtle: yes
# mistake: scaled-outside
"""Standardises all of X first; validation statistics leak into each fit."""

import numpy as np
from sklearn.preprocessing import StandardScaler


def cross_val_scores(model, X, y, splits):
    X = StandardScaler().fit_transform(X)
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
