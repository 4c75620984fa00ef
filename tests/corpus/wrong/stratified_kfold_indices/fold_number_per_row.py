# origin: informed
# subtle: no
# mistake: fold-numbers
"""Returns the number of its fold for each row."""

import numpy as np


def stratified_kfold_indices(y, k, rng):
    n, by_class = len(y), []
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        by_class.append(np.array_split(rows, k))
    folds = [np.concatenate(parts) for parts in zip(*by_class)]
    rows = np.arange(n)
    numbers = np.zeros(n, int)
    for number, fold in enumerate(folds):
        numbers[fold] = number
    return numbers
