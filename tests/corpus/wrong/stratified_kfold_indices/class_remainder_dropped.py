# origin: blind
# subtle: yes
# mistake: leftovers-dropped
"""Trims each class to a multiple of k; leftover rows are never validated."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        rng.shuffle(members)
        for fold, part in zip(folds, np.split(members[: len(members) // k * k], k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
