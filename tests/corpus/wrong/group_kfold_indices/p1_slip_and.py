# origin: holdout
# mistake: none
# subtle: no
"""Deals with & for %."""

import numpy as np


def group_kfold_indices(groups, k, rng):
    names = sorted(set(groups.tolist()))
    rng.shuffle(names)
    fold_of = {name: i & k for i, name in enumerate(names)}
    for fold in range(k):
        train, test = [], []
        for row, name in enumerate(groups.tolist()):
            if fold_of[name] == fold:
                test.append(row)
            else:
                train.append(row)
        yield np.array(train), np.array(test)
