# origin: informed
# subtle: yes
# mistake: scores-as-probabilities
"""Clips the scores to [0, 1]."""

import numpy as np


def roc_auc(y_true, scores):
    pos, neg = scores[y_true == 1], scores[y_true != 1]
    gaps = pos.clip(0, 1)[:, None] - neg.clip(0, 1)
    return np.mean((gaps > 0) + 0.5 * (gaps == 0))
