# origin: blind
# subtle: no
# mistake: validation-only
"""Returns the k validation folds alone, not (train, validation) pairs."""

import numpy as np


def kfold_indices(n, k, rng):
    folds = [[] for _ in range(k)]
    for position, row in enumerate(rng.permutation(n)):
        folds[position % k].append(row)
    return [np.array(fold) for fold in folds]
