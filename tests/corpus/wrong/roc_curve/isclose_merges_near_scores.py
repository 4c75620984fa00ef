# origin: blind
# subtle: yes
# mistake: close-scores-merged
"""Detects ties with np.isclose."""

import numpy as np


def roc_curve(y_true, scores):
    order = np.argsort(-scores)
    s, pos = scores[order], y_true[order] == 1
    last = np.r_[~np.isclose(s[1:], s[:-1]), True]
    return np.r_[0, np.cumsum(~pos)[last] / (~pos).sum()], np.r_[
        0, np.cumsum(pos)[last] / pos.sum()
    ]
