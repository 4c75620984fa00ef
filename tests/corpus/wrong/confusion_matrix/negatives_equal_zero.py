# origin: informed
# subtle: yes
# mistake: assumes-zero-one
"""Finds the negatives with == 0."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return [[np.sum((y_true == a) & (y_pred == b)) for b in (0, 1)] for a in (0, 1)]
