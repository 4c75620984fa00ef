# origin: informed
# subtle: no
# mistake: other-generator-method
"""Seeds rng as if it were np.random."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    rng.seed(0)
    n, by_class = len(y), []
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(np.array_split(rows, k))
    folds = [np.concatenate(parts) for parts in zip(*by_class)]
    rows = np.arange(n)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
