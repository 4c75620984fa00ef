# origin: blind
"""A splitter class that shares scikit-learn's name but is the student's own."""

import numpy as np


class StratifiedKFold:
    def __init__(self, n_splits, rng):
        self.n_splits, self.rng = n_splits, rng

    def split(self, y):
        fold_of = np.zeros(len(y), dtype=int)
        for label in np.unique(y):
            members = np.flatnonzero(y == label)
            self.rng.shuffle(members)
            fold_of[members] = np.arange(len(members)) * self.n_splits // len(members)
        for f in range(self.n_splits):
            yield np.flatnonzero(fold_of != f), np.flatnonzero(fold_of == f)


def stratified_kfold_indices(y, k, rng):
    return StratifiedKFold(k, np.random.default_rng(rng.integers(2**63))).split(y)
