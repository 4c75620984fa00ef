# origin: informed
# subtle: yes
# mistake: assumes-minus-one
"""Finds the negatives with == -1."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return [[np.sum((y_true == a) & (y_pred == b)) for b in (-1, 1)] for a in (-1, 1)]
