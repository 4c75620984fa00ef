# origin: holdout
# subtle: yes
# mistake: needs-equal-parts no-shuffle
"""Uses np.split, which raises unless k divides each class, and never shuffles."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    folds = [[] for _ in range(k)]
    for label in np.unique(y):
        rows = np.where(y == label)[0]
        for i, part in enumerate(np.split(rows, k)):
            folds[i].extend(part.tolist())
    return [(sorted(set(range(len(y))) - set(fold)), fold) for fold in folds]
