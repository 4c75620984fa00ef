# origin: informed
# subtle: yes
# mistake: shuffle-after-split
"""Shuffles each fold after it is dealt."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), rng.permutation(fold)) for fold in folds]
