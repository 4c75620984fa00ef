# origin: blind
# subtle: no
# mistake: scored-on-training-rows
"""Scores the training rows; too high for any model that overfits."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, _ in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[train], y[train]))
    return np.array(scores)
