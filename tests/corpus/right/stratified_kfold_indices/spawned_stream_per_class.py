# origin: blind
"""Deals each class with its own child generator, seeded from rng."""

import numpy as np


def _deal(count, k, rng):
    return np.array_split(rng.permutation(count), k)


def stratified_kfold_indices(y, k, rng):
    classes = np.unique(y)
    children = np.random.default_rng(rng.integers(2**32, size=4)).spawn(len(classes))
    folds = [[] for _ in range(k)]
    for label, child in zip(classes, children):
        rows = np.flatnonzero(y == label)
        for fold, part in zip(folds, _deal(len(rows), k, child)[::-1]):
            fold.extend(rows[part])
    for fold in folds:
        yield [i for other in folds if other is not fold for i in other], fold
