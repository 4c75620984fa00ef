# origin: blind
# subtle: yes
# mistake: last-fit-scores-all
"""Keeps the same model object for every fold, so that the last fit scores them all."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    fitted = [model.fit(X[t], y[t]) for t, _ in splits]
    return np.array([m.score(X[v], y[v]) for m, (_, v) in zip(fitted, splits)])
