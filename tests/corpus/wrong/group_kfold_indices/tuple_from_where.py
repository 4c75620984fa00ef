# origin: informed
# mistake: tuple-from-where
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for part in np.array_split(names, k):
        inside = np.isin(groups, part)
        splits.append((np.where(~inside), np.where(inside)))
    return splits
