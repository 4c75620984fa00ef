# origin: informed
# subtle: yes
# mistake: unseeded-generator
"""Replaces rng with an unseeded generator."""

import numpy as np


def kfold_indices(n, k, rng):
    rng = np.random.default_rng()
    folds = np.array_split(rng.permutation(n), k)
    return [(np.setdiff1d(np.arange(n), fold), fold) for fold in folds]
