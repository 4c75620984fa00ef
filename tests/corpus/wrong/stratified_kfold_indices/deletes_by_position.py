# origin: informed
# subtle: no
# mistake: position-for-value
"""Deletes row numbers as if they were positions."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(np.delete(np.concatenate(folds), fold), fold) for fold in folds]
