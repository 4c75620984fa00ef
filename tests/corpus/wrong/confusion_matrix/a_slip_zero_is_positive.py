# origin: blind
# subtle: yes
# mistake: assumes-minus-one
""">= for >: a predicted 0 counts as positive, so only -1/+1 labels work."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    cells = 2 * (y_true > 0) + (y_pred >= 0)
    return np.bincount(cells, minlength=4).reshape(2, 2)
