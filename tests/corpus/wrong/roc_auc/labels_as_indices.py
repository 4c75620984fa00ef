# origin: informed
# subtle: yes
# mistake: float-labels
"""Indexes with the labels; raises on floats."""

import numpy as np


def roc_auc(y_true, scores):
    hit = np.array([False, True, False])[y_true]
    pos, neg = scores[hit], scores[~hit]
    gaps = pos[:, None] - neg
    return np.mean((gaps > 0) + 0.5 * (gaps == 0))
