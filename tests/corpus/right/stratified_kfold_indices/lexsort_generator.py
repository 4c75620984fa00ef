# origin: blind
"""One lexsort by class and random key; yields folds that are also balanced in size."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    codes = np.unique(y, return_inverse=True)[1]
    order = np.lexsort((rng.random(len(y)), codes))
    for f in range(k):
        yield np.delete(order, np.s_[f::k]), order[f::k]
