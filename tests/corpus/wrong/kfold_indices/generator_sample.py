# origin: informed
# subtle: no
# mistake: other-generator-method
"""Calls a method of the random module on rng."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.sample(range(n), n)
    folds = np.array_split(rows, k)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
