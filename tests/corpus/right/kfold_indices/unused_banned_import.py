# origin: blind
"""Imports KFold for a demonstration outside the task, and shuffles the training rows too."""

import numpy as np
from sklearn.model_selection import KFold


def kfold_indices(n, k, rng, verbose=True):
    """Like sklearn.model_selection.KFold(k, shuffle=True), without np.random.seed(0)."""
    fold_of = rng.permutation(np.arange(n) % k)
    if verbose:
        print("fold sizes:", np.bincount(fold_of))
    return [
        (rng.permutation(np.flatnonzero(fold_of != f)), np.flatnonzero(fold_of == f))
        for f in range(k)
    ]


if __name__ == "__main__":
    print(list(KFold(3).split(np.arange(9))))
