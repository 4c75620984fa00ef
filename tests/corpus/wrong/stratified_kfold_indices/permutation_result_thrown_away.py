# origin: blind
# subtle: no
# mistake: no-shuffle
"""Assumes that rng.permutation shuffles in place."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for c in np.unique(y):
        rows = np.where(y == c)[0]
        rng.permutation(rows)
        for j, row in enumerate(rows):
            folds[j % k].append(row)
    return [([i for i in range(len(y)) if i not in f], f) for f in folds]
