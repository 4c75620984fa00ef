# origin: informed
# subtle: no
# mistake: train-holds-validation
"""Never takes the fold out of train."""

import numpy as np


def kfold_indices(n, k, rng):
    folds = np.array_split(rng.permutation(n), k)
    return [(np.concatenate(folds), fold) for fold in folds]
