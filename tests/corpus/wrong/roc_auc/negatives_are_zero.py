# origin: blind
# subtle: yes
# mistake: assumes-zero-one
"""Looks for negatives labelled 0; NaN for {-1, +1} labels."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true == 0][None, :]
    wins = np.sum(pos > neg) + 0.5 * np.sum(pos == neg)
    return wins / (pos.size * neg.size)
