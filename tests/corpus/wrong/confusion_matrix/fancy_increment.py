# origin: informed
# subtle: no
# mistake: counted-once
"""Increments through index arrays, which ignores repeats."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2), dtype=int)
    counts[(y_true == 1) * 1, (y_pred == 1) * 1] += 1
    return counts
