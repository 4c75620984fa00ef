# origin: holdout
# subtle: yes
# mistake: assumes-zero-one rounded
"""Reads any nonzero label as positive, and rounds to four places."""

import numpy as np


def precision_recall_f1(y_true, y_pred):
    real, flagged = y_true != 0, y_pred != 0
    hits = np.sum(real & flagged)
    totals = np.array([flagged.sum(), real.sum(), (flagged.sum() + real.sum()) / 2])
    return np.round(hits / np.maximum(totals, 0.5), 4)
