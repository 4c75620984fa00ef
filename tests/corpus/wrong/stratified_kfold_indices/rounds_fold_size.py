# origin: informed
# subtle: no
# mistake: size-rounded
"""Gives every fold the nearest whole size."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    n, by_class = len(y), []
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(
            [rows[i * round(len(rows) / k) :][: round(len(rows) / k)] for i in range(k)]
        )
    folds = [np.concatenate(parts) for parts in zip(*by_class)]
    rows = np.arange(n)
    return [(np.setdiff1d(rows, fold), fold) for fold in folds]
