# origin: informed
# subtle: yes
# mistake: leftovers-as-extra-fold
"""Numbers the parts of a class by division, which makes extra folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    fold_of = np.zeros(len(y), dtype=int)
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        fold_of[rows] = np.arange(len(rows)) // (len(rows) // k)
    return [(np.flatnonzero(fold_of != i), np.flatnonzero(fold_of == i)) for i in set(fold_of)]
