# origin: blind
# subtle: no
# mistake: global-randomness size-rounded-up
"""Two faults: shuffles with the global random state, and rounds chunk sizes up, which starves
the last folds."""

import math
import random

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.where(y == label)[0].tolist()
        random.shuffle(rows)
        size = math.ceil(len(rows) / k)
        for i in range(k):
            folds[i] += rows[i * size : (i + 1) * size]
    return [([row for row in range(len(y)) if row not in fold], fold) for fold in folds]
