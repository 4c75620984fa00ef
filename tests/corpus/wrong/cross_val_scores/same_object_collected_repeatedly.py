# origin: holdout
# subtle: no
# mistake: last-fit-scores-all
"""Collects one refitted object, so the last fit scores every fold."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    fitted = [model.fit(X[t], y[t]) for t, _ in splits]
    return np.array([m.score(X[v], y[v]) for m, (_, v) in zip(fitted, splits)])
