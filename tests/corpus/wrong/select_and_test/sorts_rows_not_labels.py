# origin: informed
# subtle: yes
# mistake: labels-misaligned
"""Sorts the rows of X but not the labels."""

import numpy as np


def select_and_test(candidates, X, y, X_test, y_test, splits):
    merit = {}
    for name, model in candidates.items():
        folds = []
        for train, val in splits:
            model.fit(X[np.sort(train)], y[train])
            folds.append(model.score(X[val], y[val]))
        merit[name] = np.mean(folds)
    best = max(merit, key=merit.get)
    return best, candidates[best].fit(X, y).score(X_test, y_test)
