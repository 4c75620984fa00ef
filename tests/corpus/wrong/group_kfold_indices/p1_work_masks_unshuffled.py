# origin: holdout
# mistake: masks-for-indices no-shuffle
# subtle: no
"""Never shuffles, and returns masks."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = np.unique(groups)
    splits = []
    for chunk in np.array_split(names, k):
        held = np.isin(groups, chunk)
        splits.append((~held, held))
    return splits
