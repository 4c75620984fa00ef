# origin: blind
# subtle: yes
# mistake: tie-not-half
"""Gives ties no credit; too low when both classes share a score."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true != 1][None, :]
    wins = np.sum(pos > neg)
    return wins / (pos.size * neg.size)
