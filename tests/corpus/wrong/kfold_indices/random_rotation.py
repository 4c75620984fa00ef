# origin: blind
# subtle: yes
# mistake: partial-shuffle
"""Rotates by a random offset instead of shuffling; distant rows never share a fold."""

import numpy as np


def kfold_indices(n, k, rng):
    order = np.roll(np.arange(n), rng.integers(n))
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
