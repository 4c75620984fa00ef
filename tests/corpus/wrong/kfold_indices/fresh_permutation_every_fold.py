# origin: holdout
# subtle: no
# mistake: shuffle-per-fold
"""Shuffles again for every fold."""

import numpy as np


def kfold_indices(n, k, rng):
    for f in range(k):
        parts = np.array_split(rng.permutation(n), k)
        held = parts.pop(f)
        yield np.concatenate(parts), held
