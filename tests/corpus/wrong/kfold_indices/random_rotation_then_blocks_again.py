# origin: holdout
# subtle: yes
# mistake: partial-shuffle
"""Rotates the rows by a random offset instead of shuffling."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = np.roll(np.arange(n), rng.integers(n))
    return [(np.setdiff1d(rows, v), v) for v in np.array_split(rows, k)]
