# origin: blind
# subtle: yes
# mistake: assumes-sorted
"""Takes each class to be one contiguous block; wrong when the labels are
interleaved."""

from collections import Counter

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    start = 0
    for count in Counter(y.tolist()).values():
        members = np.arange(start, start + count)
        start += count
        rng.shuffle(members)
        for fold, part in zip(folds, np.array_split(members, k), strict=True):
            fold.extend(part)
    return [(np.setdiff1d(np.arange(len(y)), fold), np.array(fold)) for fold in folds]
