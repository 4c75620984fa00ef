# origin: informed
# subtle: no
# mistake: scored-on-all-rows
"""Scores each fit on all the rows."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X, y))
    return np.array(scores)
