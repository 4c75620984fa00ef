# origin: informed
# subtle: no
# mistake: masks-for-indices no-shuffle
"""Two faults: masks, and no shuffle."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.arange(n)
    folds = np.array_split(rows, k)
    return [(~np.isin(rows, fold), np.isin(rows, fold)) for fold in folds]
