# origin: blind
# subtle: no
# mistake: not-stratified
"""Cuts the class-sorted rows into blocks instead of dealing them."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    order = np.concatenate([rng.permutation(np.flatnonzero(y == c)) for c in np.unique(y)])
    return [(order[~np.isin(order, v)], v) for v in np.array_split(order, k)]
