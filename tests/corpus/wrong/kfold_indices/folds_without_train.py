# origin: informed
# subtle: no
# mistake: validation-only
"""Returns the validation folds alone."""

import numpy as np


def kfold_indices(n, k, rng):
    return np.array_split(rng.permutation(n), k)
