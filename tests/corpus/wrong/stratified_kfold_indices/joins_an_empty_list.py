# origin: informed
# subtle: no
# mistake: float-indices
"""Joins an empty list to the rows, which makes them floats."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i] = np.concatenate([folds[i], part])
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
