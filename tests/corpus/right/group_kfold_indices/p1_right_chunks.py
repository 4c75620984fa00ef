# origin: holdout
"""Splits the shuffled groups into k chunks."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for chunk in np.array_split(names, k):
        held = np.isin(groups, chunk)
        splits.append((np.where(~held)[0], np.where(held)[0]))
    return splits
