# origin: blind
# subtle: yes
# mistake: assumed-labels
"""Hard-codes the classes 0 and 1; loses the rows of any other label."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in (0, 1):
        members = np.flatnonzero(y == label)
        rng.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
