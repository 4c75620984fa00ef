# origin: informed
# subtle: yes
# mistake: leftovers-as-extra-fold
"""Steps through the rows by n // k, which makes extra folds."""

import numpy as np


def kfold_indices(n, k, rng):
    rows, size = rng.permutation(n), n // k
    folds = [rows[start : start + size] for start in range(0, n, size)]
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
