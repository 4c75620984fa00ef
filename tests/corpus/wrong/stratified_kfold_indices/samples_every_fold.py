# origin: informed
# subtle: no
# mistake: shuffle-per-fold
"""Shuffles each class again for every fold."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        for i, part in enumerate(np.array_split(rng.permutation(rows), k)[j] for j in range(k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
