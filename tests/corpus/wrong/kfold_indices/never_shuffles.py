# origin: blind
# subtle: no
# mistake: no-shuffle
"""Forgets to shuffle; every seed gives the same contiguous folds."""

import numpy as np


def kfold_indices(n, k, rng):
    order = np.arange(n)
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
