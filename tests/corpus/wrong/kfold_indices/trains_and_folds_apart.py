# origin: informed
# subtle: no
# mistake: two-lists
"""Returns a list of trains and a list of folds."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.array_split(rows, k)
    return [np.setdiff1d(rows, fold) for fold in folds], folds
