# origin: blind
"""Runs the outer folds in threads, and returns a tuple."""

import itertools
import math
from concurrent.futures import ThreadPoolExecutor


def nested_cv_scores(make_model, Cs, gammas, X, y, split, n_jobs=2):
    def accuracy(cell, train, test):
        return make_model(*cell).fit(X[train], y[train]).score(X[test], y[test])

    def outer(fold):
        train, test = fold
        inner = list(split(y[train]))
        best = max(
            itertools.product(Cs, gammas),
            key=lambda cell: math.fsum(accuracy(cell, train[a], train[b]) for a, b in inner),
        )
        return accuracy(best, train, test)

    with ThreadPoolExecutor(n_jobs) as pool:
        return tuple(pool.map(outer, split(y)))
