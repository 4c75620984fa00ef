# origin: informed
# subtle: yes
# mistake: size-rounded-up
"""Rounds the share of each class up."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.split(rows, -(-len(rows) // k) * np.arange(1, k))):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
