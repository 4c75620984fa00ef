# origin: informed
# subtle: no
# mistake: splits-as-splitter
"""Uses the splits as a KFold."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits.split(X):
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
