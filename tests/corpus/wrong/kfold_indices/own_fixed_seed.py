# origin: blind
# subtle: yes
# mistake: fixed-seed
"""Makes its own generator for reproducibility; different seeds give the same folds."""

import numpy as np


def kfold_indices(n, k, rng):
    order = np.random.default_rng(42).permutation(n)
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
