# origin: blind
"""Halves the folds recursively, and returns named tuples."""

from collections import namedtuple

import numpy as np

HalvedFold = namedtuple("HalvedFold", "train validation")


def _halve_rows(rows, k):
    if k == 1:
        return [rows]
    cut = len(rows) * (k // 2) // k
    return _halve_rows(rows[:cut], k // 2) + _halve_rows(rows[cut:], k - k // 2)


def kfold_indices(n, k, rng):
    parts = _halve_rows(rng.permutation(n), k)
    return [HalvedFold(np.delete(np.arange(n), part), part) for part in parts]
