# origin: blind
# subtle: yes
# mistake: wrong-pair-count
"""Divides by (n / 2) squared pairs; right only for classes of equal size."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true != 1][None, :]
    wins = np.sum(pos > neg) + 0.5 * np.sum(pos == neg)
    return wins / (len(scores) / 2) ** 2
