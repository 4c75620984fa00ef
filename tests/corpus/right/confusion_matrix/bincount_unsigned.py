# origin: blind
"""One bincount, returned as unsigned integers."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return np.bincount(2 * (y_true > 0) + (y_pred > 0), minlength=4).reshape(2, 2).astype(np.uint64)
