# origin: holdout
# subtle: no
# mistake: size-rounded-up
"""Rounds the fold size up, starving the last fold."""

import math

import numpy as np


def kfold_indices(n, k, rng):
    p, size = rng.permutation(n), math.ceil(n / k)
    return [
        (np.delete(p, slice(f * size, (f + 1) * size)), p[f * size : (f + 1) * size])
        for f in range(k)
    ]
