# origin: informed
# subtle: no
# mistake: training-score-returned
"""Scores the refitted winner on its own rows."""

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    X, y = X_train, y_train

    def merit(name):
        return np.mean([candidates[name].fit(X[t], y[t]).score(X[v], y[v]) for t, v in splits])

    name = max(candidates, key=merit)
    return name, candidates[name].fit(X, y).score(X, y)
