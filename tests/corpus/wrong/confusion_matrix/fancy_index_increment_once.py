# origin: blind
# subtle: no
# mistake: counted-once
"""Increments with fancy indexing, which counts each cell at most once."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    m = np.zeros((2, 2), dtype=int)
    m[(y_true == 1).astype(int), (y_pred == 1).astype(int)] += 1
    return m
