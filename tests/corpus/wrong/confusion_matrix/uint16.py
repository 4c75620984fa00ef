# origin: informed
# mistake: size-limit
# subtle: yes
# Counts are held in 16 bits.
import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2), dtype=np.uint16)
    for t, p in zip(y_true, y_pred):
        counts[int(t == 1), int(p == 1)] += 1
    return counts
