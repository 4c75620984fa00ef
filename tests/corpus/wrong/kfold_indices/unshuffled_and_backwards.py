# origin: informed
# subtle: no
# mistake: no-shuffle
"""Cuts the rows from the last to the first, and never shuffles."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.arange(n)[::-1]
    folds = np.array_split(rows, k)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
