# origin: informed
# subtle: yes
# mistake: unseeded-generator
"""Replaces rng with an unseeded generator."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    rng = np.random.default_rng()
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
