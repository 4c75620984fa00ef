# origin: blind
# subtle: yes
# mistake: global-randomness
"""Shuffles with the global generator; one seed gives different folds each time."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        np.random.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
