# origin: informed
# subtle: no
# mistake: one-fold-only
"""Keeps the last fold."""

import numpy as np


def select_and_test(candidates, X, y, X_test, y_test, splits):
    merit = {}
    for name, model in candidates.items():
        folds = []
        for train, val in splits:
            model.fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        merit[name] = folds[-1]
    best = max(merit, key=merit.get)
    return best, candidates[best].fit(X, y).score(X_test, y_test)
