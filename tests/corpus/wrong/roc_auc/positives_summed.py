# origin: informed
# subtle: yes
# mistake: assumes-zero-one
"""Counts the positives by summing the labels."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    gaps = pos[:, None] - neg
    return np.sum((gaps > 0) + 0.5 * (gaps == 0)) / (y_true.sum() * len(neg))
