# origin: informed
# subtle: yes
# mistake: sizes-by-chance
"""Draws a fold for each member of a class."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        picks = rng.integers(k, size=len(rows))
        for i, part in enumerate(rows[picks == j] for j in range(k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
