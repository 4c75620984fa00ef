# origin: informed
# subtle: yes
# mistake: partial-shuffle
"""Shuffles classes of equal size alike, so some of their rows never meet."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    seed = rng.integers(2**32)
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
