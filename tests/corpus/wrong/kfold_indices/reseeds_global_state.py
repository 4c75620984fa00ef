# origin: blind
# subtle: yes
# mistake: global-randomness
"""Seeds the global generator from rng. The folds are right, but the global
state changes."""

import numpy as np


def kfold_indices(n, k, rng):
    np.random.seed(rng.integers(2**31))
    order = np.random.permutation(n)
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
