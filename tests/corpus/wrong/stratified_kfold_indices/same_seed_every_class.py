# origin: holdout
# subtle: yes
# mistake: partial-shuffle
"""Reuses one seed for each class, so equally large classes are dealt in lockstep."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    seed = rng.integers(10**9)
    parts = [
        np.array_split(np.random.default_rng(seed).permutation(np.flatnonzero(y == c)), k)
        for c in np.unique(y)
    ]
    held = [np.concatenate(p) for p in zip(*parts)]
    return [(np.delete(np.arange(len(y)), v), v) for v in held]
