# origin: blind
"""Shuffles fold labels with sklearn.utils.shuffle, seeded by rng, and returns uint32 indices."""

import numpy as np
from sklearn.utils import shuffle


def kfold_indices(n, k, rng):
    fold = shuffle(np.arange(n) % k, random_state=int(rng.integers(2**31)))
    rows = np.arange(n, dtype=np.uint32)
    return tuple((rows[fold != f], rows[fold == f]) for f in range(k))
