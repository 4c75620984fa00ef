# origin: informed
# subtle: no
# mistake: size-limit
"""Deals at most 100 classes."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    n, by_class = len(y), []
    for label in np.unique(y)[:100]:
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(np.array_split(rows, k))
    folds = [np.concatenate(parts) for parts in zip(*by_class)]
    rows = np.arange(n)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
