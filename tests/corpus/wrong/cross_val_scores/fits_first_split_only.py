# origin: informed
# subtle: no
# mistake: fitted-once
"""Fits on the first split every time."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[splits[0][0]], y[splits[0][0]])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
