# origin: holdout
"""Refits in place and counts hits one at a time."""

import numpy as np


def nested_estimate(search, X, y, outer):
    scores = []
    for train, test in list(outer.split(X, y)):
        search.fit(X[train], y[train])
        hits = 0
        for guess, truth in zip(search.best_estimator_.predict(X[test]), y[test]):
            if guess == truth:
                hits += 1
        scores.append(hits / len(test))
    return np.array(scores)
