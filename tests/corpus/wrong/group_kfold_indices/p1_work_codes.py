# origin: holdout
# mistake: assumed-labels
# subtle: yes
"""Assumes that the groups are coded from 0 upwards."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(len(np.unique(groups)))
    splits = []
    for chunk in np.array_split(names, k):
        held = np.isin(groups, chunk)
        splits.append((np.where(~held)[0], np.where(held)[0]))
    return splits
