# origin: informed
# subtle: yes
# mistake: sizes-by-chance
"""Draws a fold for each row, so the sizes vary."""

import numpy as np


def kfold_indices(n, k, rng):
    fold_of = rng.integers(k, size=n)
    folds = [np.flatnonzero(fold_of == i) for i in range(k)]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
