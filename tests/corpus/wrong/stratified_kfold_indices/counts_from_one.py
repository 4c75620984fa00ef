# origin: informed
# subtle: no
# mistake: one-based
"""Numbers the rows from 1."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows + 1, k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(1, len(y) + 1), fold), fold) for fold in folds]
