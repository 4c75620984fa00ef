# origin: holdout
# mistake: inner-score-returned
# subtle: no
"""Reports the best inner score."""

import numpy as np
from sklearn.base import clone


def nested_estimate(search, X, y, outer):
    scores = []
    for train, test in outer.split(X, y):
        fitted = clone(search).fit(X[train], y[train])
        scores.append(fitted.best_score_)
    return np.array(scores)
