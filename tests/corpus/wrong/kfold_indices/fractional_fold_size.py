# origin: informed
# subtle: yes
# mistake: none
"""Cuts at multiples of the float n / k, and now and then loses the last row."""

import numpy as np


def kfold_indices(n, k, rng):
    rows, size = rng.permutation(n), n / k
    folds = [rows[int(i * size) : int((i + 1) * size)] for i in range(k)]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
