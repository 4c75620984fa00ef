# origin: informed
# subtle: no
# mistake: fold-numbers
"""Returns the number of its fold for each row."""

import numpy as np


def kfold_indices(n, k, rng):
    rows = rng.permutation(n)
    folds = np.array_split(rows, k)
    numbers = np.zeros(n, int)
    for number, fold in enumerate(folds):
        numbers[fold] = number
    return numbers
