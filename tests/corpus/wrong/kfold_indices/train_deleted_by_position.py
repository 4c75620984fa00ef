# origin: blind
# subtle: no
# mistake: position-for-value
"""Gives np.delete row numbers where it wants positions in the shuffled array."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    return [(np.delete(order, fold), fold) for fold in np.array_split(order, k)]
