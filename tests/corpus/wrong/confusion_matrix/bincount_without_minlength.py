# origin: blind
# subtle: yes
# mistake: empty-cell
"""Forgets minlength, which fails without true positives."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return np.bincount(2 * (y_true == 1) + (y_pred == 1)).reshape(2, 2)
