# origin: blind
"""A recursive knockout that repeats some folds, then tests the winner in batches."""

import math

import numpy as np


def select_and_test(candidates, X_train, y_train, X_test, y_test, splits):
    def merit(name):
        model = candidates[name]
        return math.fsum(
            model.fit(X_train[t], y_train[t]).score(X_train[v], y_train[v]) for t, v in splits
        )

    def knockout(names):
        if len(names) == 1:
            return names[0]
        return max(knockout(names[1::2]), knockout(names[::2]), key=merit)

    name = knockout(list(candidates))
    winner = candidates[name].fit(X_train, y_train)
    guesses = np.concatenate(
        [winner.predict(X_test[i : i + 16]) for i in range(0, len(X_test), 16)]
    )
    return name, float(np.mean(guesses == y_test))
