# origin: blind
# subtle: yes
# mistake: leftovers-dropped
"""Uses folds of n // k rows; the remainder is never validated when k does not
divide n."""


def kfold_indices(n, k, rng):
    idx = list(range(n))
    rng.shuffle(idx)
    for i in range(k):
        start, stop = i * (n // k), (i + 1) * (n // k)
        yield idx[:start] + idx[stop:], idx[start:stop]
