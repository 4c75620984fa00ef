# origin: informed
# subtle: no
# mistake: swapped-pair
"""Returns (validation, train)."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(fold, np.setdiff1d(np.arange(len(y)), fold)) for fold in folds]
