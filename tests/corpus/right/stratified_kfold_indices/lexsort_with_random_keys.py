# origin: holdout
"""Sorts by class and a random key, then deals into relabelled folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    codes = np.unique(y, return_inverse=True)[1]
    order = np.lexsort((rng.random(len(y)), codes))
    fold = np.empty(len(y), int)
    for c in range(codes.max() + 1):
        rows = order[codes[order] == c]
        fold[rows] = rng.permutation(k)[np.arange(len(rows)) % k]
    return ((np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(k))
