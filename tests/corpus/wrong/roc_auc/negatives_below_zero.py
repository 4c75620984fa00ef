# origin: informed
# subtle: yes
# mistake: assumes-minus-one
"""Looks for labels below 0."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true > 0], scores[y_true < 0]
    gaps = pos[:, None] - neg
    return np.mean((gaps > 0) + 0.5 * (gaps == 0))
