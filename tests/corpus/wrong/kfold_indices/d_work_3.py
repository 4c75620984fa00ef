# origin: holdout
# subtle: no
# mistake: swapped-pair fixed-seed
"""Uses a fixed seed of its own and returns (validation, train)."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.random.RandomState(42).permutation(n).tolist()
    splits, start = [], 0
    for i in range(k):
        stop = start + n // k + (1 if i < n % k else 0)
        splits.append((rows[start:stop], rows[:start] + rows[stop:]))
        start = stop
    return splits
