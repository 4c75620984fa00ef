# origin: holdout
"""Caches one fit per cell and returns nested lists."""

from functools import cache


def learning_curve(model, X, y, splits, sizes):
    @cache
    def cell(m, j):
        t, v = splits[j]
        model.fit(X[t][:m], y[t][:m])
        return model.score(X[v], y[v]), model.score(X[t][:m], y[t][:m])

    return [[[cell(m, j)[part] for j in range(len(splits))] for m in sizes] for part in (1, 0)]
