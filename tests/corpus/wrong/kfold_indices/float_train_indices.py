# origin: blind
# subtle: no
# mistake: float-indices
"""Appending to an empty array makes the training indices floats, on any input."""

import numpy as np


def kfold_indices(n, k, rng):
    parts = np.array_split(rng.permutation(n), k)
    result = []
    for i in range(k):
        train = np.array([])
        for j in range(k):
            if j != i:
                train = np.append(train, parts[j])
        result.append((train, parts[i]))
    return result
