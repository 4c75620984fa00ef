# origin: blind
"""Sorts each fold and then the folds, so sample 0 is always in the first one."""

import numpy as np


def kfold_indices(n, k, rng):
    folds = sorted(sorted(part.tolist()) for part in np.array_split(rng.permutation(n), k))
    return tuple((tuple(sorted(set(range(n)) - set(fold))), tuple(fold)) for fold in folds)
