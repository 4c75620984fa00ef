# origin: blind
"""Splits each class and merges the parts, so whole folds may differ by more than one."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    parts = [
        np.array_split(rng.permutation(np.flatnonzero(y == label)), k) for label in np.unique(y)
    ]
    folds = [np.concatenate([part[i] for part in parts]) for i in range(k)]
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]
