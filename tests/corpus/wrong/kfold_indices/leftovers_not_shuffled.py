# origin: informed
# subtle: yes
# mistake: partial-shuffle
"""Shuffles only the rows that fill whole rounds."""

import numpy as np


def kfold_indices(n, k, rng):
    whole = n - n % k
    rows = np.concatenate([rng.permutation(whole), np.arange(whole, n)])
    folds = [rows[i::k] for i in range(k)]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
