# origin: informed
# subtle: no
# mistake: swapped-pair leftovers-in-one-fold
"""Two faults: (validation, train), and a long last fold."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.split(rows, np.arange(1, k) * (n // k))
    return [(fold, np.setdiff1d(rows, fold)) for fold in folds]
