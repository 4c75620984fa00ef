# origin: informed
# subtle: yes
# mistake: masks-for-indices
"""Returns masks, which index the same rows."""


def kfold_indices(n, k, rng):
    fold_of = rng.permutation(n) % k
    return [(fold_of != i, fold_of == i) for i in range(k)]
