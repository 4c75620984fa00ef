# origin: informed
# subtle: yes
# mistake: train-incomplete
"""Trains on one other fold, which is enough only for k = 2."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(folds[i - 1], folds[i]) for i in range(k)]
