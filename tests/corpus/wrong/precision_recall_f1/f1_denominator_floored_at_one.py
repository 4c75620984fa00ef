# origin: blind
# subtle: yes
# mistake: f1-formula
"""Guards the F1 denominator with max(1, ...), which is wrong for small rates."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    p = tp / max(1, np.sum(y_pred == 1))
    r = tp / max(1, np.sum(y_true == 1))
    return p, r, 2 * p * r / max(1, p + r)
