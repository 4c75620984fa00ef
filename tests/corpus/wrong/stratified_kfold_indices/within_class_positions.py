# origin: blind
# subtle: no
# mistake: positions-within-class
"""Uses positions within a class as row numbers; folds overlap on any input."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.arange(np.sum(y == label))
        rng.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
