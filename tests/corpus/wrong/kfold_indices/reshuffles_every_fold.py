# origin: blind
# subtle: no
# mistake: shuffle-per-fold
"""Shuffles inside the loop, so validation folds overlap."""


def kfold_indices(n, k, rng):
    idx = list(range(n))
    for i in range(k):
        rng.shuffle(idx)
        start, stop = i * n // k, (i + 1) * n // k
        yield idx[:start] + idx[stop:], idx[start:stop]
