# origin: blind
"""Returns the float counts of a two-dimensional histogram."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return np.histogram2d(y_true, y_pred, bins=[[-2, 0.5, 2]] * 2)[0]
