# origin: holdout
"""Shuffles fold tickets and yields plain lists."""


def kfold_indices(n, k, rng):
    tickets = rng.permuted([i % k for i in range(n)])
    for f in reversed(range(k)):
        yield [i for i in range(n) if tickets[i] != f], [i for i in range(n) if tickets[i] == f]
