# origin: informed
# subtle: no
# mistake: rng-as-seed
"""Passes rng as the seed of another generator."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.random.RandomState(rng).permutation(n)
    folds = np.array_split(rows, k)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
