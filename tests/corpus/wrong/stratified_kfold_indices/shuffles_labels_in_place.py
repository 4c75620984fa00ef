# origin: blind
# subtle: no
# mistake: changed-input not-stratified
"""Shuffles y itself, which changes the caller's array and detaches it from the rows."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    rng.shuffle(y)
    order = np.argsort(y)
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % k
    for f in range(k):
        yield np.where(fold_of != f)[0], np.where(fold_of == f)[0]
