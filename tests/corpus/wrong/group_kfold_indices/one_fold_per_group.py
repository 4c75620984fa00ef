# origin: informed
# mistake: one-fold-per-group
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for part in names:
        inside = np.isin(groups, part)
        splits.append((np.flatnonzero(~inside), np.flatnonzero(inside)))
    return splits
