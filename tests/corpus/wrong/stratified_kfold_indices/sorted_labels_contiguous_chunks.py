# origin: holdout
# subtle: no
# mistake: not-stratified
"""Sorts by class but cuts blocks instead of dealing."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    p = rng.permutation(len(y))
    p = p[np.argsort(y[p], kind="stable")]
    return [(np.setdiff1d(p, v), v) for v in np.array_split(p, k)]
