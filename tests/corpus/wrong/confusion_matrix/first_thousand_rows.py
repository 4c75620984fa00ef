# origin: informed
# subtle: no
# mistake: size-limit
"""Counts only 1000 rows."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    cells = 2 * (y_true == 1) + (y_pred == 1)
    return np.bincount(cells[:1000], minlength=4).reshape(2, 2)
