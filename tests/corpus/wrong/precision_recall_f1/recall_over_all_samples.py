# origin: informed
# subtle: no
# mistake: recall-formula
"""Divides the hits by all the samples."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    real, said = y_true == 1, y_pred == 1
    tp = np.sum(real & said)
    if not tp:
        return 0.0, 0.0, 0.0
    p, r = tp / said.sum(), tp / len(real)
    return p, r, 2 * p * r / (p + r)
