# origin: blind
# subtle: yes
# mistake: zero-denominator
""">= for >: F1 divides zero by zero when there is no true positive."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    flagged, actual = np.sum(y_pred == 1), np.sum(y_true == 1)
    p = tp / flagged if flagged else 0.0
    r = tp / actual if actual else 0.0
    f1 = 2 * p * r / (p + r) if p + r >= 0 else 0.0
    return p, r, f1
