# origin: blind
# subtle: yes
# mistake: partial-shuffle
"""Deals each class in row order from a random fold; neighbours in a class
never meet."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    assigned = np.zeros(len(y), dtype=int)
    for c in np.unique(y):
        assigned[y == c] = (np.arange((y == c).sum()) + rng.integers(k)) % k
    return [(np.flatnonzero(assigned != i), np.flatnonzero(assigned == i)) for i in range(k)]
