# origin: blind
# subtle: no
# mistake: shuffle-per-fold
"""Draws a new permutation for each fold, so the validation folds overlap."""

import numpy as np


def kfold_indices(n, k, rng):
    for i in range(k):
        parts = np.array_split(rng.permutation(n), k)
        val = parts.pop(i)
        yield np.concatenate(parts), val
