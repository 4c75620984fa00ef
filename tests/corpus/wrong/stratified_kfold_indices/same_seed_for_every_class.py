# origin: blind
# subtle: yes
# mistake: partial-shuffle
"""Restarts one seed for each class, so equally large classes are shuffled in lockstep."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    seed = rng.integers(10**9)
    fold = np.empty(len(y), dtype=int)
    for c in np.unique(y):
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(y == c))
        fold[rows] = np.arange(len(rows)) % k
    return [(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(k)]
