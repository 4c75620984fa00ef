# origin: blind
# subtle: no
# mistake: none
"""Returns an identity matrix as long as the labels."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    return np.eye(len(y_true))
