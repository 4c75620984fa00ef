# origin: blind
# subtle: yes
# mistake: rounded
"""Rounds to four places; shows when a fold's accuracy is a fraction like 5/7."""

import numpy as np


def cross_val_scores(model, X, y, splits):
    scores = []
    for train, val in splits:
        model.fit(X[train], y[train])
        scores.append(model.score(X[val], y[val]))
    return np.round(scores, 4)
