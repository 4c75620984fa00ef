# origin: blind
# subtle: yes
# mistake: assumed-labels two-classes-only
"""Stratifies class 1 against the rest; unbalanced with three classes or strings."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in (True, False):
        members = np.flatnonzero((y == 1) == label)
        rng.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
