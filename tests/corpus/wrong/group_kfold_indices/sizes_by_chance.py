# origin: informed
# mistake: sizes-by-chance
import numpy as np


def group_kfold_indices(groups, k, rng):
    names = np.unique(groups)
    fold = rng.integers(k, size=len(names))
    splits = []
    for part in [names[fold == i] for i in range(k)]:
        inside = np.isin(groups, part)
        splits.append((np.flatnonzero(~inside), np.flatnonzero(inside)))
    return splits
