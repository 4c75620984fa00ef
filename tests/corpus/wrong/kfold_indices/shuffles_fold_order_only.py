# origin: blind
# subtle: yes
# mistake: shuffle-after-split
"""Shuffles the order of strided folds; rows 0 and 1 never share a fold."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.arange(n)
    return [(rows[rows % k != f], rows[rows % k == f]) for f in rng.permutation(k)]
