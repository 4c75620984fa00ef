# origin: informed
# subtle: yes
# mistake: assumed-labels
"""Takes the classes to be numbered from 0."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in range(len(set(y))):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i, part in enumerate(np.array_split(rows, k)):
            folds[i].extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), fold) for fold in folds]
