# origin: informed
# subtle: yes
# mistake: masks-for-indices
"""Returns masks, which index the same rows."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    masks = [np.isin(np.arange(len(y)), fold) for fold in folds]
    return [(~mask, mask) for mask in masks]
