# origin: informed
# subtle: no
# mistake: never-fitted
"""Fits a clone, and uses the original."""

import numpy as np
from sklearn.base import clone


def select_and_test(candidates, X, y, X_test, y_test, splits):
    merit = {}
    for name, model in candidates.items():
        folds = []
        for train, val in splits:
            clone(model).fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        merit[name] = np.mean(folds)
    best = max(merit, key=merit.get)
    return best, candidates[best].fit(X, y).score(X_test, y_test)
