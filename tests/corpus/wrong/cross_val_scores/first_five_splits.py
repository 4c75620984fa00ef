# origin: informed
# subtle: no
# mistake: size-limit
"""Uses at most five splits."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits[:5]:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
