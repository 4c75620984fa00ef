# origin: blind
# subtle: yes
# mistake: absent-class
"""Takes the smallest true label as negative, even when all are positive."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    neg = y_true.min()
    return np.array(
        [[np.sum(((y_true != neg) == a) & ((y_pred != neg) == b)) for b in (0, 1)] for a in (0, 1)]
    )
