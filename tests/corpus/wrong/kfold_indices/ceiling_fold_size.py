# origin: blind
# subtle: yes
# mistake: size-rounded-up
"""Rounds the fold size up; the last fold is short or empty for n = 11, k = 5."""

import math


def kfold_indices(n, k, rng):
    idx = list(range(n))
    rng.shuffle(idx)
    for i in range(k):
        size = math.ceil(n / k)
        start, stop = i * size, (i + 1) * size
        yield idx[:start] + idx[stop:], idx[start:stop]
