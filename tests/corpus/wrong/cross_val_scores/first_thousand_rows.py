# origin: informed
# subtle: no
# mistake: size-limit
"""Fits on at most 1,000 rows."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[train[:1000]], y[train[:1000]])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
