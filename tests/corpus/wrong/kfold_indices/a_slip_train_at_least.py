# origin: blind
# subtle: no
# mistake: none
""">= for !=: train holds the validation fold and the later folds."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    fold = np.arange(n) % k
    return [(order[fold >= i], order[fold == i]) for i in range(k)]
