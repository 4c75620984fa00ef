# origin: informed
# subtle: no
# mistake: not-stratified leftovers-dropped
"""Two faults: ignores the classes, and drops the leftover rows."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    n, by_class = len(y), []
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(np.array_split(rows, k))
    folds = np.split(rng.permutation(n)[: n - n % k], k)
    rows = np.arange(n)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
