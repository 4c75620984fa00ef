# origin: blind
"""Ranks random keys, and returns unsigned 32-bit indices in falling order."""

import numpy as np


def kfold_indices(n, k, rng):
    fold_of = np.argsort(rng.random(n)) * k // n
    rows = np.arange(n, dtype=np.uint32)
    return [(rows[fold_of != f][::-1], rows[fold_of == f][::-1]) for f in range(k)]
