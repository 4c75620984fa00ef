# origin: informed
# subtle: no
# mistake: array-as-table
"""Expects pandas series."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2), int)
    for i in range(len(y_true)):
        counts[int(y_true.iloc[i] == 1), int(y_pred.iloc[i] == 1)] += 1
    return counts
