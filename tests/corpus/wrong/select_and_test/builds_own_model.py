# origin: informed
# subtle: no
# mistake: own-model
"""Replaces the candidates."""

import numpy as np
from sklearn.linear_model import RidgeClassifier


def select_and_test(candidates, X, y, X_test, y_test, splits):
    candidates = {name: RidgeClassifier() for name in candidates}
    merit = {}
    for name, model in candidates.items():
        folds = []
        for train, val in splits:
            model.fit(X[train], y[train])
            folds.append(model.score(X[val], y[val]))
        merit[name] = np.mean(folds)
    best = max(merit, key=merit.get)
    return best, candidates[best].fit(X, y).score(X_test, y_test)
