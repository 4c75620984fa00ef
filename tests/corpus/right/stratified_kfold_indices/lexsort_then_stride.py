# origin: blind
"""Sorts by class with random tie-breaks and takes every k-th row."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    order = np.lexsort((rng.random(len(y)), y))
    print("classes:", np.unique(y))
    return [(np.delete(order, np.s_[f::k]), order[f::k]) for f in range(k)]
