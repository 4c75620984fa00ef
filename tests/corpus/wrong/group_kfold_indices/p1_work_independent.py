# origin: holdout
# mistake: sizes-by-chance
# subtle: no
"""Draws each group's fold independently."""

import numpy as np
import pandas as pd


def group_kfold_indices(groups, k, rng):
    codes, names = pd.factorize(groups)
    fold = rng.integers(k, size=len(names))[codes]
    return tuple((np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k))
