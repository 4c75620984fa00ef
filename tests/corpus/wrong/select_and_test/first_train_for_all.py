# origin: informed
# subtle: no
# mistake: fitted-once
"""Scores every fold with the fit on the first train."""

import numpy as np


def select_and_test(candidates, X, y, X_test, y_test, splits):
    means = {}
    for name, model in candidates.items():
        scores = []
        for train, val in splits:
            model.fit(X[splits[0][0]], y[splits[0][0]])
            scores.append(model.score(X[val], y[val]))
        means[name] = np.mean(scores)
    best = max(means, key=means.get)
    accuracy = candidates[best].fit(X, y).score(X_test, y_test)
    return best, accuracy
