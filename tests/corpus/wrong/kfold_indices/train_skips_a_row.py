# origin: blind
# subtle: no
# mistake: train-incomplete
"""Treats stop as inclusive for train, which loses the row after the fold."""


def kfold_indices(n, k, rng):
    idx = list(range(n))
    rng.shuffle(idx)
    for i in range(k):
        start, stop = i * n // k, (i + 1) * n // k
        yield idx[:start] + idx[stop + 1 :], idx[start:stop]
