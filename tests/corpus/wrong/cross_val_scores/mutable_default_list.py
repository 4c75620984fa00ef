# origin: blind
# subtle: yes
# mistake: results-accumulate
"""Collects into a default argument; the second call also returns the first
call's scores."""

import numpy as np


def cross_val_scores(model, X, y, splits, scores=[]):  # noqa: B006
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.array(scores)
