# origin: blind
"""Fits deep copies in a thread pool, and returns a tuple."""

import copy
from concurrent.futures import ThreadPoolExecutor


def cross_val_scores(model, X, y, splits, workers=2):
    def one(split):
        train, validation = split
        return copy.deepcopy(model).fit(X[train], y[train]).score(X[validation], y[validation])

    with ThreadPoolExecutor(workers) as pool:
        return tuple(pool.map(one, splits))
