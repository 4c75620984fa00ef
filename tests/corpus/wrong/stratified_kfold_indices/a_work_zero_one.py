# origin: blind
# subtle: yes
# mistake: assumed-labels
"""Deals only the classes 0 and 1; rows with any other label are lost."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    zeros = np.array_split(rng.permutation(np.where(y == 0)[0]), k)
    ones = np.array_split(rng.permutation(np.where(y == 1)[0]), k)
    folds = [np.concatenate([a, b]) for a, b in zip(zeros, ones)]
    return [(np.concatenate(folds[:i] + folds[i + 1 :]), folds[i]) for i in range(k)]
