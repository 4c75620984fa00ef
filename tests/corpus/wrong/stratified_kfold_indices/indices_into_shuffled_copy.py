# origin: blind
# subtle: no
# mistake: not-stratified
"""Returns positions in the shuffled labels, not rows; the folds are not stratified."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    order = rng.permutation(len(y))
    order = np.argsort(y[order], kind="stable")
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % k
    for f in range(k):
        yield np.where(fold_of != f)[0], np.where(fold_of == f)[0]
