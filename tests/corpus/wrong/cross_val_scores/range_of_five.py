# origin: informed
# subtle: no
# mistake: assumes-five-splits
"""Counts up to five splits."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in [splits[k] for k in range(5)]:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
