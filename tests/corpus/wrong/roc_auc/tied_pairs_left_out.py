# origin: holdout
# subtle: yes
# mistake: ties-split
"""Drops tied pairs from the denominator."""

import numpy as np


def roc_auc(y_true, scores):
    d = np.subtract.outer(scores[y_true == 1], scores[y_true != 1])
    return np.sum(d > 0) / np.sum(d != 0) if d.any() else 0.5
