# origin: informed
# mistake: one-row-per-group
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for part in np.array_split(names, k):
        inside = np.isin(groups, part)
        splits.append((np.flatnonzero(~inside), [list(groups).index(name) for name in part]))
    return splits
