# origin: blind
# subtle: yes
# mistake: assumed-labels
"""Deals only the labels 0 and 1; the rest stay in the first fold."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    fold = np.zeros(len(y), dtype=int)
    for label in (0, 1):
        rows = rng.permutation(np.flatnonzero(y == label))
        fold[rows] = (np.arange(len(rows)) + rng.integers(k)) % k
    return [(np.flatnonzero(fold != j), np.flatnonzero(fold == j)) for j in range(k)]
