# origin: blind
# subtle: no
# mistake: swapped-pair
"""Returns (validation, train); any k above 2 shows it."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    folds = np.array_split(order, k)
    return [(fold, np.setdiff1d(order, fold)) for fold in folds]
