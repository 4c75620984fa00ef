# origin: blind
# subtle: yes
# mistake: absent-class
"""Sizes the matrix by the labels seen; 1 x 1 when a class is absent."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    return np.array([[np.sum((y_true == a) & (y_pred == b)) for b in labels] for a in labels])
