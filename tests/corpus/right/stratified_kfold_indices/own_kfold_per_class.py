# origin: blind
"""Calls its own plain k-fold generator once per class."""

import numpy as np


def _plain_folds_of(n, k, rng):
    yield from np.array_split(rng.permutation(n), k)


def stratified_kfold_indices(y, k, rng):
    held = np.zeros((k, len(y)), dtype=bool)
    for label in dict.fromkeys(y.tolist()):
        members = np.flatnonzero(y == label)
        for f, part in enumerate(_plain_folds_of(len(members), k, rng)):
            held[k - 1 - f, members[part]] = True
    return tuple((np.flatnonzero(~row), np.flatnonzero(row)) for row in held)
