# origin: informed
# subtle: no
# mistake: one-minus-auc
"""Compares the wrong way round."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    gaps = neg[:, None] - pos
    return np.mean((gaps > 0) + 0.5 * (gaps == 0))
