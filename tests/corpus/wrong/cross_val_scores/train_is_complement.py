# origin: blind
# subtle: yes
# mistake: train-assumed-complement
"""Rebuilds train as all other rows; wrong when a split leaves rows out."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for _, val in splits:
        train = np.delete(np.arange(len(y)), val)
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
