# origin: blind
"""The winner sees the test set twice, once for a printed report; returns a named tuple."""

from collections import namedtuple

import numpy as np
from sklearn.base import clone

FinalChoice = namedtuple("FinalChoice", "name accuracy")


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits, report=True):
    errors = dict.fromkeys(sorted(candidates), 0.0)
    for t, v in splits:
        for name in errors:
            errors[name] += np.mean(
                clone(candidates[name]).fit(X_train[t], y_train[t]).predict(X_train[v])
                != y_train[v]
            )
    name = min(errors, key=errors.get)
    winner = clone(candidates[name]).fit(X_train, y_train)
    if report:
        print("predicted classes:", np.unique(winner.predict(X_test), return_counts=True))
    return FinalChoice(name, winner.score(X_test, y_test))
