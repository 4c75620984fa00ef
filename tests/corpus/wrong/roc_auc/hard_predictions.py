# origin: blind
# subtle: no
# mistake: auc-of-predictions
"""Thresholds the scores at 0 first, which gives balanced accuracy."""

import numpy as np


def roc_auc(y_true, scores):
    scores = (scores > 0).astype(int)
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true != 1][None, :]
    wins = np.sum(pos > neg) + 0.5 * np.sum(pos == neg)
    return wins / (pos.size * neg.size)
