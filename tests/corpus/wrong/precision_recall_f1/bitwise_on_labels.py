# origin: informed
# subtle: yes
# mistake: float-labels
"""Applies & to the labels; raises on floats."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    t, p = y_true.clip(0), y_pred.clip(0)
    tp = np.sum(t & p)
    if tp == 0:
        return 0.0, 0.0, 0.0
    precision, recall = tp / p.sum(), tp / t.sum()
    f1 = 2 * precision * recall / (precision + recall)
    return precision, recall, f1
