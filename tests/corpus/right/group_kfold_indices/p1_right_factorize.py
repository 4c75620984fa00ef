# origin: holdout
"""Numbers the groups with pandas."""

import numpy as np
import pandas as pd


def group_kfold_indices(groups, k, rng):
    codes, names = pd.factorize(groups)
    fold = (rng.permutation(len(names)) % k)[codes]
    return tuple((np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k))
