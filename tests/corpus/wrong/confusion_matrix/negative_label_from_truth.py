# origin: holdout
# subtle: yes
# mistake: assumes-zero-one
"""Reads the coding from the true labels alone."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    labels = (-1 if -1 in y_true else 0, 1)
    return np.array([[np.sum((y_true == a) & (y_pred == b)) for b in labels] for a in labels])
