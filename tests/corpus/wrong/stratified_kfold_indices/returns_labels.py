# origin: informed
# subtle: no
# mistake: labels-for-rows
"""Returns the labels of each part."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    n, by_class = len(y), []
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(np.array_split(rows, k))
    folds = [np.concatenate(parts) for parts in zip(*by_class)]
    rows = np.arange(n)
    return [(y[np.setdiff1d(rows, fold)], y[fold]) for fold in folds]
