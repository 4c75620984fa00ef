# origin: blind
# subtle: no
# mistake: position-for-value
"""np.delete takes positions, not values, so train overlaps validation once shuffled."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    folds = np.array_split(order, k)
    return [(np.delete(order, fold), fold) for fold in folds]
