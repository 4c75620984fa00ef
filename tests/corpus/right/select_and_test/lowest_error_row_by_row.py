# origin: blind
"""Minimises the summed fold errors and predicts the test rows one at a time."""

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    errors = dict.fromkeys(sorted(candidates), 0.0)
    for t, v in splits:
        for n in errors:
            errors[n] += np.mean(
                candidates[n].fit(X_train[t], y_train[t]).predict(X_train[v]) != y_train[v]
            )
    name = min(errors, key=errors.get)
    m = candidates[name].fit(X_train, y_train)
    return name, sum(m.predict(x[None])[0] == t for x, t in zip(X_test, y_test)) / len(y_test)
