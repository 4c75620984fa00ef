# origin: blind
# subtle: no
# mistake: float-indices
"""Appends to an empty float array, so the validation indices are floats."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [np.array([]) for _ in range(k)]
    for label in np.unique(y):
        parts = np.array_split(rng.permutation(np.where(y == label)[0]), k)
        for i in range(k):
            folds[i] = np.append(folds[i], parts[i])
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
