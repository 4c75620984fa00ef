# origin: informed
# mistake: sizes-by-chance
# subtle: yes
# The fold is int(position * (k / m)), which float error unbalances
import numpy as np


def group_kfold_indices(groups, k, rng):
    names, code = np.unique(groups, return_inverse=True)
    fold = (rng.permutation(len(names)) * (k / len(names))).astype(int)[code]
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]
