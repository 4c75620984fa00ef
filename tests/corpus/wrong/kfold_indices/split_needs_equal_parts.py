# origin: blind
# subtle: yes
# mistake: needs-equal-parts
"""Uses np.split, which raises when k does not divide n."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    folds = np.split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
