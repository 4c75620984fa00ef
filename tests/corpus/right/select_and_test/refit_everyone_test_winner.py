# origin: holdout
"""Refits every candidate on the training set but tests only the winner."""

import numpy as np
from ex02_cross_validation import cross_val_scores
from sklearn.base import clone


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    ranked = sorted(
        (np.mean(cross_val_scores(m, X_train, y_train, splits)), name)
        for name, m in candidates.items()
    )
    fitted = {name: clone(m).fit(X_train, y_train) for name, m in candidates.items()}
    name = ranked[-1][1]
    return [name, np.mean(fitted[name].predict(X_test) == y_test)]
