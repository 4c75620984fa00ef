# origin: informed
# subtle: no
# mistake: state-kept
"""Adds to a table that outlives the call."""

import numpy as np

COUNTS = np.zeros((2, 2), int)


def confusion_matrix(y_true, y_pred):
    for truth, guess in zip(y_true, y_pred):
        COUNTS[int(truth == 1), int(guess == 1)] += 1
    return COUNTS
