# origin: blind
# subtle: yes
# mistake: two-classes-only
"""Stratifies the largest label against all the others together."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    is_pos = y == sorted(set(y))[-1]
    pos = np.array_split(rng.permutation(np.where(is_pos)[0]), k)
    neg = np.array_split(rng.permutation(np.where(~is_pos)[0]), k)
    vals = [np.concatenate(pair) for pair in zip(pos, neg)]
    return [(np.setdiff1d(np.arange(len(y)), v), v) for v in vals]
