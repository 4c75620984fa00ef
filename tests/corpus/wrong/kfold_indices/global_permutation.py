# origin: blind
# subtle: yes
# mistake: global-randomness
"""Shuffles with the global generator; two calls with one seed disagree."""

import numpy as np


def kfold_indices(n, k, rng):
    order = np.random.permutation(n)
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
