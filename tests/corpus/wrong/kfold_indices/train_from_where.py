# origin: informed
# subtle: no
# mistake: nested-indices
"""Keeps the tuple that np.where returns."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.array_split(rows, k)
    return [(np.where(~np.isin(np.arange(n), fold)), fold) for fold in folds]
