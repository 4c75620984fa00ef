# origin: holdout
# mistake: tuple-from-where
# subtle: no
"""Returns the tuples of np.where."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for chunk in np.array_split(names, k):
        held = np.isin(groups, chunk)
        splits.append((np.where(~held), np.where(held)))
    return splits
