# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Uses the labels as indices, so -1 lands in the positive row or column."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2), dtype=int)
    for i in range(len(y_true)):
        counts[int(y_true[i])][int(y_pred[i])] += 1
    return counts
