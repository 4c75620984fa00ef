# origin: informed
# subtle: no
# mistake: single-split
"""Returns from the first turn of the loop."""

import numpy as np


def kfold_indices(n, k, rng):
    folds = np.array_split(rng.permutation(n), k)
    for fold in folds:
        return np.setdiff1d(np.arange(n), fold), fold
