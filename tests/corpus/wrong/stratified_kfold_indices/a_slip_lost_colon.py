# origin: blind
# subtle: no
# mistake: none
"""i:k for i::k: all but k - 1 rows of each class stay in the first fold."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    fold = np.zeros(len(y), dtype=int)
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        for i in range(k):
            fold[rows[i:k]] = i
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]
