# origin: blind
# subtle: yes
# mistake: shuffle-after-split
"""Shuffles after cutting, so the order looks random but membership never changes."""

import numpy as np


def kfold_indices(n, k, rng):
    order = np.arange(n)
    folds = [rng.permutation(part) for part in np.array_split(order, k)]
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
