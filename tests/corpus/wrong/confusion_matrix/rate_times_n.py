# origin: informed
# mistake: none
# subtle: yes
# Counts recovered by truncating a share times n
import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2), dtype=int)
    for t in (0, 1):
        for p in (0, 1):
            counts[t, p] = np.mean(((y_true == 1) == t) & ((y_pred == 1) == p)) * len(y_true)
    return counts
