# origin: informed
# subtle: yes
# mistake: rounded
"""Has the right formula for F1, and rounds it."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    t, p = y_true == 1, y_pred == 1
    tp = np.sum(t & p)
    if tp == 0:
        return 0, 0, 0
    return tp / p.sum(), tp / t.sum(), round(2 * tp / (p.sum() + t.sum()), 2)
