# origin: blind
# subtle: yes
# mistake: assumed-labels
"""Casts the labels to integers; raises on string labels."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    y = y.astype(int)
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        rng.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
