# origin: informed
# subtle: no
# mistake: validation-assumed-complement
"""Validates on every row outside train."""

import numpy as np


def select_and_test(candidates, X, y, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        scores = []
        for train, val in splits:
            model.fit(X[train], y[train])
            scores.append(model.score(np.delete(X, train, axis=0), np.delete(y, train)))
        means[name] = np.mean(scores)
    best = max(means, key=means.get)
    accuracy = candidates[best].fit(X, y).score(X_test, y_test)
    return best, accuracy
