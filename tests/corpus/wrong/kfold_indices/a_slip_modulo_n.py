# origin: blind
# subtle: no
# mistake: none
"""% n for % k: each validation fold is a single row."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    fold = np.arange(n) % n
    return [(order[fold != i], order[fold == i]) for i in range(k)]
