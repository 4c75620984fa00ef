# origin: blind
# subtle: yes
# mistake: leftovers-in-one-fold
"""Gives the whole remainder to the last fold; unbalanced when n % k is 2 or more."""


def kfold_indices(n, k, rng):
    idx = list(range(n))
    rng.shuffle(idx)
    for i in range(k):
        start = i * (n // k)
        stop = n if i == k - 1 else start + n // k
        yield idx[:start] + idx[stop:], idx[start:stop]
