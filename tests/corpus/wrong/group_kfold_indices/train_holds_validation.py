# origin: informed
# mistake: train-holds-validation
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = rng.permutation(np.unique(groups))
    splits = []
    for part in np.array_split(names, k):
        inside = np.isin(groups, part)
        splits.append((np.arange(len(groups)), np.flatnonzero(inside)))
    return splits
