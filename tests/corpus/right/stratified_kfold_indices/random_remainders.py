# origin: blind
"""Gives each class's spare members to folds chosen at random; 32-bit indices."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    fold_of = np.empty(len(y), dtype=int)
    for label in np.unique(y)[::-1]:
        members = y == label
        fold_of[members] = rng.permuted(np.resize(rng.permutation(k), members.sum()))
    rows = np.arange(len(y), dtype=np.int32)
    return [(rows[fold_of != f], rows[fold_of == f]) for f in range(k)]
