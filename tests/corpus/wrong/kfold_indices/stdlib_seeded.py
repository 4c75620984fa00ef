# origin: blind
# subtle: yes
# mistake: global-randomness
"""Seeds the random module from rng; right folds, but Python's global state is
reseeded."""

import random


def kfold_indices(n, k, rng):
    idx = list(range(n))
    random.seed(int(rng.integers(10**9)))
    random.shuffle(idx)
    for i in range(k):
        start, stop = i * n // k, (i + 1) * n // k
        yield idx[:start] + idx[stop:], idx[start:stop]
