# origin: blind
# subtle: no
# mistake: no-shuffle
"""Thinks that permutation works in place; every seed gives the same folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        rng.permutation(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
