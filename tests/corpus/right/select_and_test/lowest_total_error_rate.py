# origin: holdout
"""Minimises summed error rates and tests row by row."""

import copy
from collections import Counter


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    errors = Counter()
    for t, v in splits:
        for name, m in candidates.items():
            errors[name] += 1 - m.fit(X_train[t], y_train[t]).score(X_train[v], y_train[v])
    name = min(errors, key=errors.get)
    m = copy.deepcopy(candidates[name]).fit(X_train, y_train)
    return name, sum(int(m.predict(x[None])[0] == t) for x, t in zip(X_test, y_test)) / len(y_test)
