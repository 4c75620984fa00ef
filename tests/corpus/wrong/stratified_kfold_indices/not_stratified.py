# origin: blind
# subtle: no
# mistake: not-stratified
"""Deals shuffled rows without grouping by class; class counts vary between folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    order = rng.permutation(len(y))
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % k
    for f in range(k):
        yield np.where(fold_of != f)[0], np.where(fold_of == f)[0]
