# origin: holdout
# subtle: no
# mistake: no-shuffle
"""Expects rng.permutation to shuffle in place."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    fold = np.zeros(len(y), int)
    for c in np.unique(y):
        rows = np.where(y == c)[0]
        rng.permutation(rows)
        fold[rows] = np.arange(len(rows)) % k
    return [(np.where(fold != f)[0], np.where(fold == f)[0]) for f in range(k)]
