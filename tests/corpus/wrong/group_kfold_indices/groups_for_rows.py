# origin: informed
# mistake: groups-for-rows
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for part in np.array_split(names, k):
        inside = np.isin(groups, part)
        splits.append((np.setdiff1d(names, part), np.unique(groups[inside])))
    return splits
