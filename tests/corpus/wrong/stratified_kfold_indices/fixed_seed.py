# origin: blind
# subtle: yes
# mistake: fixed-seed
"""Replaces rng with a fixed seed; all seeds give the same folds."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    rng = np.random.default_rng(0)
    order = rng.permutation(len(y))
    order = order[np.argsort(y[order], kind="stable")]
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % k
    for f in range(k):
        yield np.where(fold_of != f)[0], np.where(fold_of == f)[0]
