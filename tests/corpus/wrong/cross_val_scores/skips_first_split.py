# origin: informed
# subtle: no
# mistake: splits-left-out
"""Starts at the second split."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits[1:] or splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
