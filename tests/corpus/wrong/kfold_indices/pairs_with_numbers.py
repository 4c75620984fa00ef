# origin: informed
# subtle: no
# mistake: numbered-pairs
"""Returns (number, train, validation)."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.array_split(rows, k)
    return [(i, np.setdiff1d(rows, fold), fold) for i, fold in enumerate(folds)]
