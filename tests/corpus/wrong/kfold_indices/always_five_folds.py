# origin: informed
# subtle: no
# mistake: k-ignored
"""Makes five folds whatever k is."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.array_split(rows, 5)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
