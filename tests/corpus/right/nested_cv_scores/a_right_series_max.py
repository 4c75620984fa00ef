# origin: blind
"""Maps the inner positions back to rows, picks with max and returns a pandas Series."""

import itertools

import numpy as np
import pandas as pd


def nested_cv_scores(make_model, Cs, gammas, X, y, split):
    def accuracy(pair, train, test):
        model = make_model(*pair)
        model.fit(X[train], y[train])
        return np.mean(model.predict(X[test]) == y[test])

    results = []
    for train, test in split(y):
        inner = [(train[a], train[b]) for a, b in split(y[train])]
        means = {}
        for pair in itertools.product(Cs, gammas):
            means[pair] = np.mean([accuracy(pair, a, b) for a, b in inner])
        results.append(accuracy(max(means, key=means.get), train, test))
    return pd.Series(results)
