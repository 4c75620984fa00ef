# origin: blind
# subtle: yes
# mistake: auc-folded
"""Flips an area below 0.5; wrong for scores that rank worse than chance."""

import numpy as np


def roc_auc(y_true, scores):
    pos = scores[y_true == 1][:, None]
    neg = scores[y_true != 1][None, :]
    wins = np.sum(pos > neg) + 0.5 * np.sum(pos == neg)
    area = wins / (pos.size * neg.size)
    return max(area, 1 - area)
