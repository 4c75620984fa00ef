# origin: holdout
"""Multiplies float one-hot matrices."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return (
        np.array([y_true != 1, y_true == 1], float) @ np.array([y_pred != 1, y_pred == 1], float).T
    )
