# origin: holdout
# subtle: yes
# mistake: two-classes-only
"""Stratifies only the rarest class against all the others."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    labels, counts = np.unique(y, return_counts=True)
    rare = y == labels[counts.argmin()]
    order = np.r_[rng.permutation(np.flatnonzero(rare)), rng.permutation(np.flatnonzero(~rare))]
    return [(np.setdiff1d(order, order[f::k]), order[f::k]) for f in range(k)]
