# origin: blind
# subtle: yes
# mistake: leftovers-in-one-fold
"""The last fold takes the whole remainder, so sizes can differ by more than one."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = list(rng.permutation(n))
    fold_size = int(n / k)
    splits = []
    for i in range(k):
        start = i * fold_size
        end = n if i == k - 1 else start + fold_size
        splits.append((np.array(rows[:start] + rows[end:]), np.array(rows[start:end])))
    return splits
