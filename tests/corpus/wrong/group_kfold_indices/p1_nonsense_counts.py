# origin: holdout
# mistake: none
# subtle: no
"""Counts the rows of each group."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    return np.unique(groups, return_counts=True)[1]
