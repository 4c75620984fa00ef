# origin: blind
# subtle: yes
# mistake: needs-equal-parts
"""Packs the folds into one array, which raises unless k divides n."""

import numpy as np


def kfold_indices(n, k, rng):
    folds = np.array(np.array_split(rng.permutation(n), k))
    return [(np.delete(folds, i, axis=0).flatten(), folds[i]) for i in range(k)]
