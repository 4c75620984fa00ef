# origin: blind
# subtle: yes
# mistake: leftovers-in-one-fold
"""Puts each class's remainder in the last fold; shows when that remainder is 2
or more."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        rng.shuffle(members)
        for fold, part in zip(
            folds, np.split(members, len(members) // k * np.arange(1, k)), strict=True
        ):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
