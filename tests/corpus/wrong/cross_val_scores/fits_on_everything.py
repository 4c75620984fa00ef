# origin: blind
# subtle: no
# mistake: fitted-on-validation-rows
"""Fits on all rows, so validation rows leak into every fit."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X, y)
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
