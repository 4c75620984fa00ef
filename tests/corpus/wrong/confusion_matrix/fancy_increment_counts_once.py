# origin: holdout
# subtle: no
# mistake: counted-once
"""Uses a fancy-indexed increment, which ignores repeats."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    m = np.zeros((2, 2), int)
    m[(y_true == 1).astype(int), (y_pred == 1).astype(int)] += 1
    return m
