# origin: informed
# subtle: yes
# mistake: assumes-minus-one
"""Takes every label that is not below 0 as positive."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    t, p = y_true >= 0, y_pred >= 0
    tp = np.sum(t & p)
    if tp == 0:
        return 0.0, 0.0, 0.0
    precision, recall = tp / p.sum(), tp / t.sum()
    f1 = 2 * precision * recall / (precision + recall)
    return precision, recall, f1
