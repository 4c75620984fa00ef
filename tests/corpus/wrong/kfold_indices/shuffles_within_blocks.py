# origin: informed
# subtle: yes
# mistake: partial-shuffle
"""Gives each block of k neighbours one row in every fold."""

import numpy as np


def kfold_indices(n, k, rng):
    fold_of = np.concatenate([rng.permutation(k) for _ in range(0, n, k)])[:n]
    folds = [np.flatnonzero(fold_of == i) for i in range(k)]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
