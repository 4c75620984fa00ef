# origin: blind
# subtle: yes
# mistake: empty-cell
"""minlength=3: raises when there is no true positive."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    cells = 2 * (y_true > 0) + (y_pred > 0)
    return np.bincount(cells, minlength=3).reshape(2, 2)
