# origin: informed
# subtle: no
# mistake: size-rounded
"""Gives every fold the nearest whole size."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = [rows[i * round(len(rows) / k) :][: round(len(rows) / k)] for i in range(k)]
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
