# origin: informed
# subtle: no
# mistake: train-assumed-complement
"""Trains on every row outside the fold."""

import numpy as np


def select_and_test(candidates, X, y, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        scores = []
        for train, val in [(np.delete(np.arange(len(y)), val), val) for _, val in splits]:
            model.fit(X[train], y[train])
            scores.append(model.score(X[val], y[val]))
        means[name] = np.mean(scores)
    best = max(means, key=means.get)
    accuracy = candidates[best].fit(X, y).score(X_test, y_test)
    return best, accuracy
