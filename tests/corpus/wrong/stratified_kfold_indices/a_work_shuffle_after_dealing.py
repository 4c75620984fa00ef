# origin: blind
# subtle: yes
# mistake: shuffle-after-split
"""Deals in row order and only then shuffles inside each fold: every seed gives the same folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        count = 0
        for row in range(len(y)):
            if y[row] == label:
                folds[count % k].append(row)
                count += 1
    return [(np.setdiff1d(np.arange(len(y)), fold), rng.permutation(fold)) for fold in folds]
