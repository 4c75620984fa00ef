# origin: informed
# subtle: yes
# mistake: float-labels
"""Clips the labels and indexes with them; raises on floats."""

import numpy as np


def confusion_matrix(y_true, y_pred):
    counts = np.zeros((2, 2))
    np.add.at(counts, (y_true.clip(0), y_pred.clip(0)), 1)
    return counts
