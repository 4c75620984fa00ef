# origin: holdout
# mistake: global-randomness
# subtle: yes
"""Shuffles with the global state."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = np.random.permutation(np.unique(groups))
    splits = []
    for chunk in np.array_split(names, k):
        held = np.isin(groups, chunk)
        splits.append((np.where(~held)[0], np.where(held)[0]))
    return splits
