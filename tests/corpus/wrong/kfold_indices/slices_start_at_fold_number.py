# origin: informed
# subtle: no
# mistake: folds-overlap
"""Starts fold i at position i."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = [rows[i : i + len(rows) // k] for i in range(k)]
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
