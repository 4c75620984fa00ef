# origin: informed
# subtle: no
# mistake: single-split
"""Returns from the first turn of the loop."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    for fold in folds:
        return [(np.setdiff1d(np.arange(len(y)), fold), fold)]
