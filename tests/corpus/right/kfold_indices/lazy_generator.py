# origin: blind
"""A generator that draws each fold only when it is asked for; the big folds come last."""

import numpy as np


def kfold_indices(n, k, rng):
    left = np.arange(n)
    for remaining in range(k, 0, -1):
        validation = rng.choice(left, size=len(left) // remaining, replace=False)
        left = np.setdiff1d(left, validation)
        yield np.setdiff1d(np.arange(n), validation), validation
