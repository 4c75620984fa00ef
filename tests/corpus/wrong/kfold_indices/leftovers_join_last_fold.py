# origin: blind
# subtle: yes
# mistake: leftovers-in-one-fold
"""The last fold takes the whole remainder."""

import numpy as np


def kfold_indices(n, k, rng):
    p = rng.permutation(n)
    size = n // k
    out = []
    for i in range(k):
        stop = n if i == k - 1 else (i + 1) * size
        out.append((np.r_[p[: i * size], p[stop:]], p[i * size : stop]))
    return out
