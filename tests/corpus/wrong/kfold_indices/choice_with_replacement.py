# origin: blind
# subtle: no
# mistake: with-replacement
"""Forgets that choice samples with replacement; rows repeat or go missing."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.choice(n, n)
    folds = np.array_split(order, k)
    return [(np.setdiff1d(order, fold), fold) for fold in folds]
